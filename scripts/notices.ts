// Writes the licences of the packages that the app imports, and of theirs, to ship with the build.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

interface Manifest {
  version: string;
  license?: string;
  repository?: string | { url: string };
  dependencies?: Record<string, string>;
}

const IMPORTED = /(?:from|import\(?) ?'((?:@[\w-]+\/)?\w[\w.-]*)[/']/g;
/** Only their own runtime ships. What they depend on is their compiler's. */
const FRAMEWORK = ['svelte', '@sveltejs/kit'];
const FRAMEWORK_RUNTIME = ['clsx', 'devalue', 'esm-env'];

const sources = ['src', 'workers'].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.(?:ts|svelte)$/.test(path))
    .map((path) => readFileSync(join(folder, path), 'utf8')),
);
const imported = sources.flatMap((source) =>
  [...source.matchAll(IMPORTED)].map((match) => match[1] ?? ''),
);
const packages = new Set([...FRAMEWORK, ...FRAMEWORK_RUNTIME, ...imported]);

const notices: string[] = [];
for (const name of packages) {
  const folder = join('node_modules', name);
  if (name.startsWith('@types/') || !existsSync(folder)) continue;
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;
  if (!FRAMEWORK.includes(name))
    for (const needed of Object.keys(manifest.dependencies ?? {})) packages.add(needed);
  const texts = readdirSync(folder)
    .filter((file) => /^(?:licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  const source =
    typeof manifest.repository === 'object' ? manifest.repository.url : manifest.repository;
  notices.push(
    [`${name} ${manifest.version} (${manifest.license})\nSource: ${source}`, ...texts].join('\n\n'),
  );
}

mkdirSync('static', { recursive: true });
const opening =
  'Coppice is under the MIT licence. It includes these packages, unchanged, under their own.';
writeFileSync(
  'static/third-party-notices.txt',
  `${[opening, ...notices.sort()].join(`\n\n${'-'.repeat(72)}\n\n`)}\n`,
);

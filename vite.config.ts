import { sveltekit } from '@sveltejs/kit/vite';
import { defineConfig, type Plugin } from 'vitest/config';

const components = (...names: string[]): RegExp =>
  new RegExp(`src/lib/(?:features/[^/]+|ui)/(?:${names.join('|')})\\.svelte$`);

/**
 * Each of the first screens is one file, with all that it imports and an earlier group has not taken.
 * Left to itself, the bundler makes a hundred small files of them, and each costs a request.
 */
const SCREENS = [
  { name: 'start', tags: ['$initial' as const] },
  { name: 'library', test: components('LibraryPage') },
  {
    name: 'session',
    test: components(
      ...['SessionScreen', 'MapView', 'Timeline', 'ReadTab', 'RepliesOnly', 'NodeActions'],
      ...['NodeCost', 'ShareButton', 'RemovedButton'],
    ),
  },
];

/**
 * Has Chromium compile the first screens in the background as they load. It would otherwise compile
 * each function on the page's own thread, at its first call.
 */
const compiledAhead: Plugin = {
  name: 'compiled-ahead',
  applyToEnvironment: ({ name }) => name === 'client',
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      for (const file of Object.values(bundle))
        if (file.type === 'chunk' && SCREENS.some(({ name }) => name === file.name))
          file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
    },
  },
};

/** SQLite's code is inlined in its worker, so the file that its loader names need not ship too. */
const sqliteInlined = {
  name: 'sqlite-inlined',
  enforce: 'pre' as const,
  transform: (code: string, id: string) =>
    id.includes('@sqlite.org') ? code.replaceAll('new URL(', 'new URL(/* @vite-ignore */ ') : null,
};

export default defineConfig({
  plugins: [sveltekit(), compiledAhead],
  server: { fs: { allow: ['workers'] } },
  worker: { format: 'es', plugins: () => [sqliteInlined] },
  build: {
    // ELK and SQLite are one script each, of 1.5 and 1.8 MB, which only their workers run.
    chunkSizeWarningLimit: 1900,
    reportCompressedSize: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  environments: {
    client: { build: { rolldownOptions: { output: { codeSplitting: { groups: SCREENS } } } } },
  },
  test: {
    include: ['tests/unit/**/*.test.ts'],
    testTimeout: 60_000,
    isolate: false,
    restoreMocks: true,
    maxWorkers: '100%',
  },
});

// SvelteKit's hash router writes absolute URLs. Relative ones let build/ run from any sub-path.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';

const PAGE = 'build/index.html';

function inlineScriptHash(html: string): string {
  const script = /<script>([\s\S]*?)<\/script>/.exec(html)?.[1];
  if (!script) throw new Error(`${PAGE} has no start-up script`);
  return createHash('sha256').update(script).digest('base64');
}

const absolute = readFileSync(PAGE, 'utf8');
const relative = absolute.replaceAll('href="/', 'href="./').replaceAll('import("/', 'import("./');
writeFileSync(PAGE, relative.replace(inlineScriptHash(absolute), inlineScriptHash(relative)));

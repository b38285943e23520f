import { sveltekit } from '@sveltejs/kit/vite';
import { defineConfig } from 'vitest/config';

/** Small modules that many features share. As a file each, they would slow the page's start. */
const SHARED = /@lucide|src\/lib\/(?:core\/(?:text|model)|storage)\//;

/** SQLite's code is inlined in its worker, so the file that its loader names need not ship too. */
const sqliteInlined = {
  name: 'sqlite-inlined',
  enforce: 'pre' as const,
  transform: (code: string, id: string) =>
    id.includes('@sqlite.org') ? code.replaceAll('new URL(', 'new URL(/* @vite-ignore */ ') : null,
};

export default defineConfig({
  plugins: [sveltekit()],
  server: { fs: { allow: ['workers'] } },
  worker: { format: 'es', plugins: () => [sqliteInlined] },
  build: {
    // ELK is one 1.5 MB script that only its worker loads.
    chunkSizeWarningLimit: 1600,
    reportCompressedSize: false,
    rolldownOptions: {
      checks: { bundlerTimings: false },
      output: { codeSplitting: { groups: [{ name: 'shared', test: SHARED, minShareCount: 2 }] } },
    },
  },
  test: {
    include: ['tests/unit/**/*.test.ts'],
    testTimeout: 60_000,
    isolate: false,
    maxWorkers: '100%',
  },
});

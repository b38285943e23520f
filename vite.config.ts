import { sveltekit } from '@sveltejs/kit/vite';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [sveltekit()],
  server: { fs: { allow: ['workers'] } },
  worker: { format: 'es' },
  // ELK is one 1.5 MB script that only its worker loads.
  build: { chunkSizeWarningLimit: 1600, reportCompressedSize: false },
  test: { include: ['tests/unit/**/*.test.ts'], testTimeout: 60_000 },
});

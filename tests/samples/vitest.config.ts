import { defineConfig } from 'vitest/config';
import base from '../../vite.config';

export default defineConfig({
  ...base,
  test: { include: ['tests/samples/**/*.test.ts'], testTimeout: 300_000 },
});

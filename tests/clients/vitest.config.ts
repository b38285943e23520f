import { defineConfig } from 'vitest/config';
import base from '../../vite.config';

export default defineConfig({
  ...base,
  test: {
    include: ['tests/clients/*.test.ts'],
    globalSetup: 'tests/clients/install.ts',
    testTimeout: 180_000,
    maxConcurrency: 2,
  },
});

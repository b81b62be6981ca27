import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/real-hosts/*.test.ts'],
    globalSetup: ['test/real-hosts/download.ts', 'test/real-hosts/download-mini.ts'],
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});

import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

/** Node's `require` cannot load TypeScript, so tests import the reducers at once. */
const eagerReducers = {
  name: 'eager-reducers',
  transform: (code: string, id: string) =>
    id.endsWith('/src/reduce/lazy.ts')
      ? `import * as afresh from './afresh.js';\n${code.replace(/require\(.*?\)/, 'afresh')}`
      : undefined,
};

export default defineConfig({
  plugins: [eagerReducers],
  define: { RCLM_DIST: JSON.stringify(resolve(import.meta.dirname, 'dist')) },
  test: { include: ['test/**/*.test.ts'], exclude: ['test/real-hosts/**'], testTimeout: 60_000, hookTimeout: 120_000 },
});

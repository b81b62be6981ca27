import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

/** Node's `require` cannot load TypeScript, so tests import what a `lazy.ts` requires at once. */
const eagerImports = {
  name: 'eager-imports',
  transform: (code: string, id: string) =>
    id.endsWith('/lazy.ts')
      ? `import * as part from ${/require\((.*?)\)/.exec(code)?.[1]};\n${code.replace(/require\(.*?\)/, 'part')}`
      : undefined,
};

export default defineConfig({
  plugins: [eagerImports],
  define: { RCLM_DIST: JSON.stringify(resolve(import.meta.dirname, 'dist')) },
  test: { include: ['test/**/*.test.ts'], exclude: ['test/real-hosts/**'], testTimeout: 60_000, hookTimeout: 120_000 },
});

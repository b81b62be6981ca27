// Code that the source imports lazily becomes a bundle of its own, so that a start reads only what it runs.
// That is every `require('./x.js')`, such as that of the reducers, and every `import('./x.js')` in a host.ts.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { Plugin } from 'esbuild';

const HOST_FILE = /src[\\/]hosts[\\/][^\\/]+[\\/]host\.ts$/;
const LAZY_IMPORT = /\b(import|require)\('(\.[\w./-]+\.js)'\)/g;

/** `src/hosts/claude/hook.ts` is built into `dist/parts/hosts-claude-hook.js`. */
function partFor(importer: string, path: string): { in: string; out: string } {
  const source = relative('.', join(dirname(importer), path)).replace(/\.js$/, '.ts');
  return { in: source, out: relative('src', source).replace(/\.ts$/, '').replace(/[\\/]/g, '-') };
}

/** Entry points for dist/parts. */
export function lazyParts(): { in: string; out: string }[] {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.ts'));
  const parts = files.flatMap((name) => {
    const file = join('src', name);
    return [...readFileSync(file, 'utf8').matchAll(LAZY_IMPORT)]
      .filter(([, how]) => how === 'require' || HOST_FILE.test(file))
      .map(([, , path = '']) => partFor(file, path));
  });
  return [...new Map(parts.map((part) => [part.out, part])).values()];
}

export const loadLazyParts: Plugin = {
  name: 'lazy-parts',
  setup(build) {
    build.onResolve({ filter: /^\..*\.js$/ }, ({ kind, importer, path }) => {
      const isOwn = relative('.', importer).startsWith('src');
      const isLazy = kind === 'require-call' || (kind === 'dynamic-import' && HOST_FILE.test(importer));
      return isOwn && isLazy ? { namespace: 'part', path: partFor(importer, path).out } : undefined;
    });
    build.onLoad({ namespace: 'part', filter: /./ }, ({ path }) => ({
      contents: `import { loadBundle } from './load-bundle.js'; module.exports = loadBundle(RCLM_DIST + '/parts/${path}.js');`,
      resolveDir: 'src',
    }));
  },
};

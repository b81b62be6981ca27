// A host's hook, set-up and transcript format are lazy imports of its host.ts. Each becomes a bundle of its own, so
// that a hook loads only its own host, and `run` loads none.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Plugin } from 'esbuild';

const HOST_FILE = /src[\\/]hosts[\\/][^\\/]+[\\/]host\.ts$/;
const LAZY_IMPORT = /import\('\.\/([\w-]+)\.js'\)/g;

/** Entry points for dist/hosts. */
export function hostParts(): { in: string; out: string }[] {
  const hostFiles = readdirSync('src/hosts', { recursive: true, encoding: 'utf8' })
    .map((path) => `src/hosts/${path}`)
    .filter((path) => HOST_FILE.test(path));
  return hostFiles.flatMap((path) =>
    [...readFileSync(path, 'utf8').matchAll(LAZY_IMPORT)].map(([, part]) => ({
      in: `${dirname(path)}/${part}.ts`,
      out: `${basename(dirname(path))}-${part}`,
    })),
  );
}

export const lazyHostParts: Plugin = {
  name: 'lazy-host-parts',
  setup(build) {
    build.onResolve({ filter: /^\.\/[\w-]+\.js$/ }, ({ kind, importer, path }) => {
      if (kind !== 'dynamic-import' || !HOST_FILE.test(importer)) return undefined;
      return { namespace: 'host-part', path: `${basename(dirname(importer))}-${basename(path)}` };
    });
    build.onLoad({ namespace: 'host-part', filter: /./ }, ({ path }) => ({
      contents: `import { loadBundle } from './load-bundle.js'; module.exports = loadBundle(RCLM_DIST + '/hosts/${path}');`,
      resolveDir: 'src',
    }));
  },
};

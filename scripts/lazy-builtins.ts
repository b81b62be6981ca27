import { createRequire } from 'node:module';
import type { Plugin } from 'esbuild';

const require = createRequire(import.meta.url);
/** Node has loaded these before any program starts. */
const PRELOADED = [
  'node:fs',
  'node:path',
  'node:buffer',
  'node:events',
  'node:util',
  'node:url',
  'node:vm',
  'node:module',
];

/** Loads a built-in module when one of its functions is first called. `node:crypto` alone takes milliseconds. */
export const lazyBuiltins: Plugin = {
  name: 'lazy-builtins',
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'import-statement' && !PRELOADED.includes(path)
        ? { path, namespace: 'lazy', sideEffects: false }
        : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => {
      const load = `require('${path}')`;
      const exports = Object.entries(Object.getOwnPropertyDescriptors(require(path))).map(([name, { value }]) =>
        typeof value === 'function' && /^[a-z]/.test(name)
          ? `export const ${name} = (...args) => ${load}.${name}(...args);`
          : `export const ${name} = /* @__PURE__ */ (() => ${load}.${name})();`,
      );
      const valid = exports.filter((line) => !/^export const (?:arguments|caller|default) /.test(line));
      const isCallable = typeof require(path) === 'function';
      const whole = isCallable ? `(() => ${load})()` : `new Proxy({}, { get: (_, name) => ${load}[name] })`;
      return { contents: `${valid.join('\n')}\nexport default /* @__PURE__ */ ${whole};` };
    });
  },
};

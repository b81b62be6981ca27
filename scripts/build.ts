// Compiles the rules, then bundles the entry point and each command apart, so that a start loads only what it runs.
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import { parseRules } from '../src/rules/parse.js';
import { buildLibrary } from './build-library.js';
import { copyGrammars } from './grammars.js';
import { lazyBuiltins } from './lazy-builtins.js';
import { lazyParts, loadLazyParts } from './lazy-parts.js';

const binHeader = readFileSync('src/launcher/bin.bash', 'utf8');
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

const rules = readdirSync('reducers').flatMap((name) =>
  parseRules(readFileSync(`reducers/${name}`, 'utf8'), `reducers/${name}`),
);
writeFileSync(
  'src/rules/builtin.generated.ts',
  `import type { Rule } from '../model/rule.js';\n\nexport const BUILTIN_RULES: Rule[] = /* @__PURE__ */ JSON.parse(${JSON.stringify(JSON.stringify(rules))});\n`,
);

const shared: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  // CommonJS starts several milliseconds sooner than an ES module.
  format: 'cjs',
  mainFields: ['module', 'main'],
  external: ['node-pty', 'gpt-tokenizer', 'node-sqlite3-wasm', 'openai', 'yaml'],
  supported: { 'dynamic-import': false },
  define: { RCLM_VERSION: JSON.stringify(version) },
  plugins: [lazyBuiltins, loadLazyParts],
  minify: true,
  logLevel: 'warning',
};

/** For the bundles in a folder of dist/. */
const banner = { js: `'use strict';const RCLM_DIST = require('node:path').dirname(__dirname);` };

rmSync('dist', { recursive: true, force: true });
await Promise.all([
  build({ ...shared, entryPoints: ['src/bin.ts'], outfile: 'dist/rclm.js', banner: { js: binHeader } }),
  build({ ...shared, entryPoints: ['src/main.ts'], outdir: 'dist' }),
  build({ ...shared, entryPoints: ['src/commands/*.ts'], outdir: 'dist/commands', banner }),
  build({ ...shared, entryPoints: lazyParts(), outdir: 'dist/parts', banner }),
  buildLibrary({ ...shared, banner }),
]);
for (const folder of ['dist/commands', 'dist/parts'])
  for (const name of readdirSync(folder)) escapeNonAscii(`${folder}/${name}`);
copyGrammars();
// A recall note names this file when rclm is not on the PATH, so that the note still reads "rclm recall".
writeFileSync('dist/rclm', `${binHeader}require('./rclm.js');\n`, { mode: 0o755 });
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
copyFileSync('src/launcher/launcher.bash', 'dist/launcher.bash');
chmodSync('dist/rclm.js', 0o755);

// They are built and not kept in the repository, so that a new host or flag changes only its own files.
mkdirSync('completions', { recursive: true });
for (const [shell, name] of Object.entries({ bash: 'rclm.bash', zsh: '_rclm', fish: 'rclm.fish' }))
  writeFileSync(`completions/${name}`, execFileSync(process.execPath, ['dist/rclm.js', 'completions', shell]));

/** esbuild leaves such characters in regular expressions, and a single one makes the whole source slower to load. */
function escapeNonAscii(bundle: string): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(bundle, readFileSync(bundle, 'utf8').replace(/[^\0-\x7f]/g, escaped));
}

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pytestRun } from '../harness/inputs.mjs';
import { bareSpawn, fakeTool, rclm } from '../harness/programs.mjs';

const RULE_FILES = { 'no rules': 0, '5 rules': 5, '50 rules': 50 };
const SOURCE_BYTES = { '30 kB': 3e4, '1 MB': 1e6, '10 MB': 1e7 };

const UNITS = {
  py: (at) => `@cached\ndef f${at}(a: int,\n    b="(") -> int:\n    """Docs."""\n    c = a + ${at}\n    return c\n\n`,
  ts: (at) =>
    `/** Docs. */\nexport function f${at}(a: number): string {\n  const c = /[{]/;\n  return \`\${a}\`;\n}\n\n`,
  go: (at) => `// Docs.\nfunc (r *R) F${at}(a int) error {\n\tc := "{"\n\treturn use(c, ${at})\n}\n\n`,
  rs: (at) => `/// Docs.\n#[inline]\npub fn f${at}<'a>(a: &'a str) -> char {\n    let c = ${at};\n    '{'\n}\n\n`,
};

/** A settings file, and rules of which the first is a copy of the built-in one for pytest. */
function configure({ env }, count) {
  if (count === 0) return;
  const folder = join(env.HOME, '.config/rclm');
  const pytest = readFileSync(new URL('../../reducers/pytest.yaml', import.meta.url));
  mkdirSync(join(folder, 'rules'), { recursive: true });
  writeFileSync(join(folder, 'settings.yaml'), 'leaveAlone: [terraform plan]\n');
  for (let at = 0; at < count; at++) {
    const other = `{name: t${at}, commands: t${at}, output: progress, detect: 't${at} v', patterns: {routine: '^ok '}}`;
    writeFileSync(join(folder, `rules/${at}.yaml`), at === 0 ? pytest : other);
  }
}

const withRules = (name, trial) => ({
  name,
  sizes: RULE_FILES,
  prepare(place) {
    configure(place, place.size);
    writeFileSync(join(place.dir, 'output'), pytestRun(200));
    fakeTool(place.dir, 'pytest', 'cat output');
    return trial;
  },
});

const outlining = ([extension, unit]) => ({
  name: `read --outline, .${extension}`,
  sizes: SOURCE_BYTES,
  prepare({ dir, size }) {
    const source = Array.from({ length: size / unit(1000).length }, (_, at) => unit(at)).join('');
    writeFileSync(join(dir, `a.${extension}`), source);
    return { argv: rclm('read', `a.${extension}`, '--outline'), bytes: source.length };
  },
});

export default [
  withRules("run, with the user's rules", {
    argv: rclm('run', '--', 'pytest', '-v'),
    baseline: bareSpawn('pytest', '-v'),
    check: ({ stdout }) => stdout.includes('rclm recall'),
  }),
  withRules('rules check', { argv: rclm('rules', 'check') }),
  withRules('init, evaluated by bash', {
    argv: ['bash', '--norc', '-c', 'eval "$(rclm init bash --human)"; declare -F pytest'],
  }),
  { name: 'completions', sizes: { bash: 'bash' }, prepare: ({ size }) => ({ argv: rclm('completions', size) }) },
  ...Object.entries(UNITS).map(outlining),
];

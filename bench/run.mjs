// Times the cases in bench/cases, and prints one Markdown table. Without a filter or --all, only their main sizes.
// Usage: npm run bench [-- FILTER] [--all] [--rounds N].
// The proxy's figures follow the table. Its memory takes minutes, so that needs --all or the filter "proxy".
// The status is 1 if a case is over one of its limits.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { measure, PEER_LIMIT_MS } from './harness/measure.mjs';
import { RCLM } from './harness/programs.mjs';

/**
 * A file in bench/cases exports an array of these as its default.
 * @typedef {object} Case
 * @property {string} name
 * @property {Record<string, unknown>} sizes A label for each row, and the value that `prepare` gets as `size`.
 * @property {string[]} [main] The labels of the sizes that the short table has.
 * @property {(place: { size: any, dir: string, env: object }) => Trial | Promise<Trial>} prepare Writes the inputs.
 *
 * @typedef {object} Trial Its programs run in `dir` with `env`: a scratch home, and `dir/bin` and rclm on the PATH.
 * @property {string[]} argv
 * @property {string[]} [peakArgv] Run in its place to read the peak memory.
 * @property {string | Buffer | ((round: number) => string | Buffer)} [input] Standard input.
 * @property {string[]} [baseline] A bare Node script that does the same plumbing. Default: one that does nothing.
 * @property {string[]} [plain] The same work without rclm or Node. What rclm adds to it is given in bare Node starts.
 * @property {() => Promise<void>} [settle] Waits for work in the background, outside the timing.
 * @property {string[]} [tokenjuice] Where it does the same job.
 * @property {number} [bytes] The input's size, for the rate. Default: the size of `input`.
 * @property {(result: { status: number, stdout: string, stdoutBytes: number }) => boolean} [check] Default: status 0.
 * @property {{ ratio?: number, starts?: number, peakMB?: number }} [limits]
 */

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { all: { type: 'boolean' }, rounds: { type: 'string', default: '31' } },
});
const folder = new URL('./cases/', import.meta.url);
const files = await Promise.all(readdirSync(folder).map((name) => import(new URL(name, folder))));
const cases = files.flatMap((file) => file.default).filter(({ name }) => name.includes(positionals[0] ?? ''));

const UNITS = { ratio: 'x', starts: ' starts', peakMB: ' MB' };

const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
function time(ms) {
  if (ms === Infinity) return `stopped after ${PEER_LIMIT_MS / 1000} s`;
  return ms === undefined ? '' : `${ms.toFixed(0)} ms`;
}

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}. Medians of interleaved runs.\n`);
row('Case', 'Input', 'Time', 'Bare Node', 'Ratio', 'Starts added', 'MB/s', 'Peak MB', 'tokenjuice', 'Limits');
row(...Array(10).fill('---'));
for (const { name, sizes, main = [], prepare } of cases) {
  for (const [label, size] of Object.entries(sizes)) {
    if (!values.all && positionals.length === 0 && !main.includes(label)) continue;
    const root = mkdtempSync(join(tmpdir(), 'rclm-bench-'));
    try {
      const place = scratchPlace(root);
      const trial = await prepare({ size, ...place });
      const figures = await measure(trial, place, Number(values.rounds));
      const { ms, baselineMs, tokenjuiceMs, ratio, starts, peakMB, bytes } = figures;
      const limits = Object.entries(trial.limits ?? {}).map(([figure, limit]) => {
        const isOver = figures[figure] > limit;
        if (isOver) process.exitCode = 1;
        return `${isOver ? '**over**' : 'within'} ${limit}${UNITS[figure]}`;
      });
      const rate = bytes >= 1e6 ? (bytes / 1e3 / ms).toFixed(0) : '';
      row(
        name,
        label,
        time(ms),
        time(baselineMs),
        ratio?.toFixed(2) ?? '',
        starts?.toFixed(2) ?? '',
        rate,
        peakMB ? peakMB.toFixed(0) : '',
        time(tokenjuiceMs),
        limits.join(', '),
      );
    } finally {
      rmSync(root, { recursive: true, force: true, maxRetries: 3 });
    }
  }
}

if ('proxy'.includes(positionals[0] ?? '')) {
  console.log();
  const script = fileURLToPath(new URL('./proxy.mjs', import.meta.url));
  const flags = values.all || positionals.length > 0 ? [] : ['--no-memory'];
  if (spawnSync(process.execPath, [script, ...flags], { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}

function scratchPlace(root) {
  const [home, dir] = [join(root, 'home'), join(root, 'project')];
  const bin = join(dir, 'bin');
  for (const path of [home, bin]) mkdirSync(path, { recursive: true });
  symlinkSync(RCLM, join(bin, 'rclm'));
  return { dir, env: { HOME: home, TMPDIR: root, PATH: `${bin}${delimiter}${process.env.PATH}` } };
}

import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bareStart } from './programs.mjs';

const MIN_ROUNDS = 3;
/** A slow case gets fewer rounds. */
const BUDGET_MS = 12_000;
export const PEER_LIMIT_MS = 10_000;
const KEPT_BYTES = 1024 * 1024;
const REPORT_PEAK = fileURLToPath(new URL('./report-peak.cjs', import.meta.url));

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** Runs a trial's programs in turn, round after round, so that a busy machine slows them alike. */
export async function measure(trial, { dir, env }, rounds) {
  const { argv, baseline = bareStart(), plain, settle, tokenjuice, check = ({ status }) => status === 0 } = trial;
  const inputOf = (round) => (typeof trial.input === 'function' ? trial.input(round) : trial.input);
  async function runChecked(round, ownEnv, ownArgv = argv) {
    const result = await runOnce(ownArgv, dir, ownEnv, inputOf(round));
    if (!check(result))
      throw new Error(`${argv.join(' ')} failed its check (status ${result.status}):\n${result.stdout.slice(0, 500)}`);
    await settle?.();
    return result.ms;
  }

  // The first use of each bundle writes its bytecode.
  await runChecked(rounds + 1, env);
  const peakFile = join(env.TMPDIR, 'peak');
  writeFileSync(peakFile, '');
  await runChecked(
    0,
    { ...env, NODE_OPTIONS: `--require "${REPORT_PEAK}"`, BENCH_PEAK_FILE: peakFile },
    trial.peakArgv,
  );
  const peakMB = (Math.max(...readFileSync(peakFile, 'utf8').split('\n').map(Number)) * 1024) / 1e6;

  const [own, bare, alone] = [[], [], []];
  const deadline = Date.now() + BUDGET_MS;
  for (let round = 1; round <= rounds && (round <= MIN_ROUNDS || Date.now() < deadline); round++) {
    own.push(await runChecked(round, env));
    bare.push((await runOnce(baseline, dir, env, inputOf(round))).ms);
    if (plain) alone.push((await runOnce(plain, dir, env, inputOf(round))).ms);
  }
  const [ms, baselineMs] = [own, bare].map(median);
  const tokenjuiceMs =
    tokenjuice && (await timePeer((round) => runOnce(tokenjuice, dir, env, inputOf(round), PEER_LIMIT_MS)));
  const bytes = trial.bytes ?? Buffer.byteLength(inputOf(0) ?? '');
  const comparison = plain ? { starts: (ms - median(alone)) / baselineMs } : { ratio: ms / baselineMs };
  return { ms, baselineMs, tokenjuiceMs, ...comparison, peakMB, bytes };
}

/** Infinity when it had to be stopped. */
async function timePeer(run) {
  const times = [];
  for (let round = 1; round <= MIN_ROUNDS; round++) {
    const { ms, status } = await run(round);
    if (status === null) return Infinity;
    times.push(ms);
  }
  return median(times);
}

function runOnce([program, ...args], cwd, env, input, timeout) {
  const startedAt = performance.now();
  const child = spawn(program, args, { cwd, env, timeout, killSignal: 'SIGKILL' });
  const kept = [];
  let stdoutBytes = 0;
  child.stdout.on('data', (chunk) => {
    if (stdoutBytes < KEPT_BYTES) kept.push(chunk);
    stdoutBytes += chunk.length;
  });
  child.stderr.resume();
  child.stdin.on('error', () => {}).end(input);
  return new Promise((done, fail) => {
    child.on('error', fail).on('close', (status) => {
      done({ ms: performance.now() - startedAt, status, stdoutBytes, stdout: Buffer.concat(kept).toString() });
    });
  });
}

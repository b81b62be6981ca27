// What the proxy adds to a request, how that grows with the history, and its memory over parallel conversations.
// usage: node bench/proxy.mjs [--no-memory]    The status is 1 if a figure is over its limit.
import { execFileSync } from 'node:child_process';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { pytestRun, serviceLog } from './harness/inputs.mjs';
import { growingHistory, post, startProxy } from './harness/proxy.mjs';

const HEADERS = { 'user-agent': 'claude-cli/2' };
const TOKENS = 200_000;
const MAX_ADDED_MS = 15;
const TURNS = 500;
/** The turns on each side of the one that is asked about. */
const NEIGHBOURS = 7;
const PARALLEL = 20;
const WAVES = 8;
const TURNS_IN_A_WAVE = 100;
/** The last wave's memory, as a share of that of the wave in the middle. */
const MAX_GROWTH = 1.2;

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const source = (first, count, prefix = () => '') =>
  Array.from(
    { length: count },
    (_, at) => `${prefix(at)}const value${first + at} = compute("${first + at} → €");\n`,
  ).join('');

/** Test runs, logs, numbered reads, reads that overlap an earlier one, and short answers, of 600 tokens on average. */
function callAt(name, turn) {
  const shell = (command, content) => ({ tool: 'Bash', input: { command }, content });
  const file = `${name}-${turn >> 3}.ts`;
  return [
    () => ({ ...shell('pytest -v', `Exit code 1\n${pytestRun(70).replaceAll('part', `part${turn}`)}`), failed: true }),
    () => shell('git status --short', ` M ${file}\n`),
    () => ({ tool: 'Read', input: { file_path: file }, content: source(turn * 10, 70, (at) => `${at + 1}\t`) }),
    () => shell(`docker logs ${name}`, serviceLog(30).replaceAll('orders', `orders${turn}`)),
    () => shell(`tail -40 ${file}`, source((turn - 2) * 10 + 30, 40)),
    () => shell('make', 'Nothing to be done.\n'),
  ][turn % 6]();
}

function report(line, isWithin) {
  console.log(`${line}: ${isWithin ? 'within' : 'OVER'} the limit`);
  if (!isWithin) process.exitCode = 1;
}

async function timeOneConversation({ base, direct, heard }, name) {
  const extend = growingHistory(name);
  const turns = [];
  let tokens = 0;
  for (let turn = 0; turn <= TURNS + NEIGHBOURS; turn++) {
    const call = callAt(name, turn);
    tokens += countTokens(call.content + JSON.stringify(call.input));
    const body = extend(call);
    const added = (await post(base, body, HEADERS)) - (await post(direct, body, HEADERS));
    turns.push({ tokens, added, bytes: body.length });
  }
  await post(base, extend(callAt(name, 0)), HEADERS);
  if (!heard().includes(': same as ') || !heard().includes(' recall ')) throw new Error('nothing was shortened');
  return turns;
}

async function timeRequests() {
  const proxy = await startProxy();
  const turns = await timeOneConversation(proxy, 'timed');
  const around = (turn, reach = NEIGHBOURS) => turns.slice(turn - reach, turn + reach + 1);
  const large = around(
    turns.findIndex(({ tokens }) => tokens >= TOKENS),
    30,
  );
  const added = median(large.map((turn) => turn.added));
  const size = `${TOKENS} tokens (${Math.round(large[30].bytes / 1000)} kB)`;
  report(`A request of ${size} gains ${added.toFixed(1)} ms at the median`, added < MAX_ADDED_MS);
  const [early, late] = [10, TURNS].map((turn) =>
    median(around(turn).map(({ added, bytes }) => (added * 1e6) / bytes)),
  );
  report(`Turn 10 costs ${early.toFixed(0)} ms a megabyte, and turn ${TURNS} ${late.toFixed(0)}`, late <= early);
}

async function watchMemory() {
  const { base, pid } = await startProxy();
  const megabytes = [];
  for (let wave = 0; wave < WAVES; wave++) {
    const converse = async (_, at) => {
      const name = `w${wave}c${at}`;
      const extend = growingHistory(name);
      for (let turn = 0; turn < TURNS_IN_A_WAVE; turn++) await post(base, extend(callAt(name, turn)), HEADERS);
    };
    await Promise.all(Array.from({ length: PARALLEL }, converse));
    megabytes.push(Math.round(execFileSync('ps', ['-o', 'rss=', '-p', `${pid}`]) / 1024));
  }
  const line = `Memory after each wave of ${PARALLEL} parallel conversations is ${megabytes.join(', ')} MB`;
  report(line, megabytes.at(-1) <= megabytes[WAVES / 2 - 1] * MAX_GROWTH);
}

await timeRequests();
if (!process.argv.includes('--no-memory')) await watchMemory();
process.exit();

import { execFileSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pytestRun, serviceLog } from '../harness/inputs.mjs';
import { rclm } from '../harness/programs.mjs';

const CONVERSATIONS = { '1 conversation': 1, '30 conversations': 30, '300 conversations': 300 };
const COUNTED_CALLS = { '10 calls': 10, '4,000 calls': 4000, '40,000 calls': 40_000 };

function conversation(seed) {
  const source = Array.from({ length: 200 }, (_, line) => `export const value${line} = compute(${seed}, ${line});\n`);
  const outputs = {
    'pytest -v': pytestRun(200 + seed),
    'docker logs api': serviceLog(200 + (seed % 50)),
    'cat values.ts': source.join(''),
    'sed -n 1,150p values.ts': source.slice(0, 150).join(''),
  };
  const calls = Object.entries(outputs).map(([command, output]) => ({ kind: 'shell', command, output, exit: 0 }));
  return { agent: 'pi', calls: [...calls, ...calls, ...calls] };
}

const replaying = (...words) => ({
  name: words.join(' '),
  sizes: CONVERSATIONS,
  main: words[0] === 'replay' ? ['30 conversations'] : [],
  prepare({ size, dir }) {
    const path = join(dir, 'conversations.jsonl');
    for (let seed = 0; seed < size; seed++) appendFileSync(path, `${JSON.stringify(conversation(seed % 30))}\n`);
    return { argv: rclm(...words, path), bytes: statSync(path).size, limits: { peakMB: 400 } };
  },
});

/** One real call, and copies of its entry. */
function countCalls({ size, dir, env }) {
  execFileSync('rclm', ['run', '--', 'seq', '9000'], { cwd: dir, env });
  const folder = join(env.HOME, '.local/state/rclm/stats');
  const path = join(folder, readdirSync(folder)[0]);
  writeFileSync(path, readFileSync(path, 'utf8').repeat(size));
  return { argv: rclm('stats', '--json'), check: ({ stdout }) => JSON.parse(stdout).total.calls === size };
}

export default [
  replaying('replay'),
  replaying('ceiling'),
  { name: 'stats', sizes: COUNTED_CALLS, prepare: countCalls },
];

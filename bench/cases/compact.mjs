import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pytestRun, serviceLog } from '../harness/inputs.mjs';
import { bareEcho, bareSpawn, fakeTool, node, rclm } from '../harness/programs.mjs';

const LIBRARY = new URL('../../dist/library/index.js', import.meta.url).href;
const ROUNDS = { '100,000 tokens': 10, '1,000,000 tokens': 100 };
const LINES = { '2,000 lines': 2000, '70,000 lines': 70_000 };

/** Each round is a test run, a log, a read that overlaps the last one, and a query: about 10,000 tokens. */
function requestBody(rounds) {
  const calls = Array.from({ length: rounds }, (_, round) => {
    const first = round * 100;
    const lines = Array.from({ length: 200 }, (_, at) => `const value${first + at} = compute(${first + at});\n`);
    const rows = Array.from({ length: 100 }, (_, at) => ({ id: first + at, name: `customer ${at}`, paid: true }));
    return [
      ['bash', { command: 'pytest -v' }, `${pytestRun(150)}round ${round}\n`],
      ['bash', { command: 'docker logs api' }, serviceLog(120).replaceAll('orders', `orders${round}`)],
      ['bash', { command: `sed -n ${first + 1},${first + 200}p values.ts` }, lines.join('')],
      ['query', { page: round }, JSON.stringify(rows)],
    ];
  });
  const messages = calls.flat().flatMap(([name, input, content], at) => [
    { role: 'assistant', content: [{ type: 'tool_use', id: `c${at}`, name, input }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: `c${at}`, content }] },
  ]);
  return JSON.stringify({ messages: [{ role: 'user', content: 'Fix the total.' }, ...messages] });
}

/** A program that imports the library and prints what `expression` gives. `input` is its standard input. */
function calling(dir, expression) {
  const script = `import { readFileSync } from 'node:fs';
import * as rclm from '${LIBRARY}';
const input = readFileSync(0, 'utf8');
process.stdout.write(${expression});`;
  writeFileSync(join(dir, 'call.mjs'), script);
  return node('call.mjs');
}

const printing =
  (text) =>
  ({ status, stdout }) =>
    status === 0 && stdout.includes(text);
const shortened = printing('rclm recall');
const reducing = (options) => `rclm.reduce({ command: 'pytest -v', output: input, exit: 1 }, ${options})`;

const onLines = (name, expression, check) => ({
  name,
  sizes: LINES,
  prepare: ({ size, dir }) => ({ argv: calling(dir, expression), input: pytestRun(size), baseline: bareEcho(), check }),
});

const onBodies = (name, argvIn) => ({
  name,
  sizes: ROUNDS,
  main: name === 'compact' ? Object.keys(ROUNDS) : [],
  prepare: ({ size, dir }) => ({ argv: argvIn(dir), input: requestBody(size), baseline: bareEcho(), check: shortened }),
});

export default [
  onBodies('compact', () => rclm('compact')),
  { name: 'library: import', sizes: { none: 0 }, prepare: ({ dir }) => ({ argv: calling(dir, "''") }) },
  onBodies('library: compact', (dir) => calling(dir, 'JSON.stringify((await rclm.compact(JSON.parse(input))).body)')),
  onLines('library: reduce', `${reducing('{}')}.text`, shortened),
  onLines(
    'library: reduce, twice in a conversation',
    `Array(2).fill({ conversation: rclm.createConversation() }).map((options) => ${reducing('options')}.text).join('')`,
    shortened,
  ),
  onLines('library: reduce, then recall', `rclm.recall(${reducing('{}')}.id)`, printing('case_900 ')),
  {
    name: 'library: run',
    sizes: LINES,
    prepare({ size, dir }) {
      const output = pytestRun(size);
      writeFileSync(join(dir, 'output'), output);
      fakeTool(dir, 'pytest', 'cat output');
      const argv = calling(dir, "(await rclm.run(['pytest', '-v'])).text");
      return { argv, baseline: bareSpawn('pytest', '-v'), bytes: output.length, check: shortened };
    },
  },
];

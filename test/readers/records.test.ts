// Promises that hold for every type of record, checked on what is shown.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lines, shown } from '../reduce/support.js';

const COUNT = 1000;
const RUNS = { seed: 2027, numRuns: 5, examples: [[0], [COUNT - 1]] };
const noise = (at) => 100 + ((Math.imul(at + 1, 2654435761) >>> 0) % 400);
const time = (at) => new Date(1798884000000 + at * 1000).toISOString();
const all = (make) => (odd) => lines(COUNT, (at) => make(at, at === odd));
const json = (make) => (odd) =>
  JSON.stringify({ items: Array.from({ length: COUNT }, (_, at) => make(at, at === odd)) }, null, 2);

const pods = (odd) =>
  `NAME        READY   STATUS    AGE\n${all((at, is) => `${`n${at}x`.padEnd(12)}${is ? 0 : 1}/1     Running   ${noise(at)}d`)(odd)}`;
const rows = all((at, is) => `n${at}x|${is ? 'held' : 'sent'}|${noise(at)}`);
const log = all((at, is) => `${time(at)} INFO job n${at}x ${is ? 'was skipped' : 'was finished'} in ${noise(at)}ms`);
const manifests = all(
  (at, is) =>
    `---\nkind: Deployment\nmetadata:\n  name: n${at}x\nspec:\n  replicas: ${is ? 0 : 3}\n  paused: false\n  strategy:\n    type: Recreate\n  minReadySeconds: 5`,
);
const described = all(
  (at, is) =>
    `Name:     n${at}x\nNode:     a\nStatus:   Running\nContainers:\n  app:\n    State:  ${is ? 'Waiting' : 'Running'}\n    Port:   80\nEvents:   <none>\n`,
);
const plan = all(
  (at, is) =>
    `  # disk.n${at}x will be updated in-place\n  ~ resource "disk" "n${at}x" {\n        zone = "a"\n        kind = "ssd"\n      ~ size = 10 -> ${is ? 1 : 20}\n        tier = 2\n    }\n`,
);

describe.each([
  ['a table', 'kubectl get pods', pods, '0/1'],
  ['SQL rows', 'sqlite3 db "select * from t"', rows, 'held'],
  [
    'nested JSON',
    'curl x',
    json((at, is) => ({ id: `n${at}x`, spec: { checks: [{ up: true }, { up: !is }] } })),
    'false',
  ],
  [
    'JSON lines',
    "jq -c '.[]' a",
    all((at, is) => JSON.stringify({ id: `n${at}x`, bytes: is ? 77777 : noise(at) })),
    '77777',
  ],
  ['a log', 'docker logs a', log, 'skipped'],
  [
    'a log in Chinese',
    'docker logs a',
    all((at, is) => `${time(at)} n${at}x订单${is ? '已经退回' : '处理完成'}`),
    '退回',
  ],
  [
    'a log with numbered levels',
    'docker logs a',
    all((at, is) => `{"level":${is ? 50 : 30},"id":"n${at}x","msg":"done"}`),
    ':50',
  ],
  [
    "a script's numbers",
    'python3 fit.py',
    all((at, is) => `fold n${at}x score ${is ? '0.003' : `0.9${noise(at)}`}`),
    '0.003',
  ],
  ['a YAML stream', 'helm template a', manifests, 'replicas: 0'],
  ['described objects', 'kubectl describe pods', described, 'Waiting'],
  ['a plan', 'terraform plan', plan, '10 -> 1\n'],
])('%s', (_, command, make, oddity) => {
  test('shows one odd record among a thousand, under its own name', () => {
    const isShown = (odd) => {
      const [raw, text] = [make(odd), shown(command, make(odd))];
      expect(text.length).toBeLessThan(raw.length * 0.75);
      expect(text).toContain(oddity);
      const before = text.slice(0, text.indexOf(oddity)).match(/n\d+x/g)?.at(-1);
      const line = text.split('\n').find((row) => row.includes(oddity));
      expect(line?.includes(`n${odd}x`) || before === `n${odd}x`).toBe(true);
    };
    fc.assert(fc.property(fc.nat(COUNT - 1), isShown), RUNS);
  });
});

const sum = (text, pattern) => [...text.matchAll(pattern)].reduce((total, [, count]) => total + Number(count), 0);

test.each([
  ['kubectl get pods', pods, /^\[(\d+) rows? omitted/gm, /^n\d+x /gm],
  ['sqlite3 db "select * from t"', rows, /^\[(\d+) rows? omitted/gm, /^n\d+x\|/gm],
  ['docker logs a', log, /^\[(\d+) messages? omitted/gm, / job /g],
  ['curl x', json((at) => ({ id: `n${at}x`, size: noise(at), more: [at] })), /\[(\d+) items? omitted/g, /"id"/g],
])('what %s shows and what it counts add up', (command, make, mark, record) => {
  const addsUp = (odd) => {
    const text = shown(command, make(odd));
    expect(sum(text, mark) + text.match(record).length).toBe(COUNT);
  };
  fc.assert(fc.property(fc.nat(COUNT - 1), addsUp), RUNS);
});

test("a log's count of a message is true, and an error is not counted with its harmless twins", () => {
  const text = shown(
    'docker logs a',
    lines(900, (at) => `{"level":${at % 3 ? 30 : 50},"job":${at},"msg":"done"}`),
  );
  expect(text).toContain('{"level":50,"job":0,"msg":"done"}\n[300 like this in all, the last at line 898]');
  expect(text).toContain('{"level":30,"job":1,"msg":"done"}\n[600 like this in all, the last at line 900]');
});

test("a trace in a log keeps the project's frames, also with no indentation", () => {
  const library = (name) => lines(30, (at) => `/usr/lib/ruby/gems/${name}/lib/step${at}.rb:${at + 1}:in 'call'`);
  const trace = `${library('queue')}/srv/app/jobs/resize.rb:12:in 'perform'\n${library('pool')}`;
  const errors = lines(4, (at) => `${time(at)} ERROR job ${at} failed\n${trace.trimEnd()}`);
  const text = shown('docker logs a', errors + log(-1).repeat(2));
  expect(text).toContain('jobs/resize.rb:12');
});

test('a log too large to read whole still shows its one odd line', () => {
  const raw = lines(40_000, (at) => `${time(at)} INFO flushed in ${at === 23_456 ? 99999 : noise(at)}ms`);
  expect(shown('docker logs a', raw)).toContain('99999ms');
});

test('a record that lacks a line of its example says so', () => {
  const raw = manifests(-1)
    .replace(/(name: n3x\n.*\n.*\n).*\n/, '$1')
    .split('---\n')
    .slice(0, 130)
    .join('---\n');
  expect(shown('helm template a', raw)).toMatch(/name: n3x\n\[.*it has no `paused: false`\]/);
});

describe('a large JSON document', () => {
  const items = Array.from({ length: 900 }, (_, at) => ({ id: at, tags: [`t${at}`], size: noise(at) }));

  test('keeps a long address and a long cursor whole', () => {
    const [next, cursor] = [`https://api.test/items?after=${'9f'.repeat(400)}`, 'Zm9v'.repeat(300)];
    expect(JSON.parse(shown('curl x', JSON.stringify({ items, next, cursor })))).toMatchObject({ next, cursor });
  });

  test('gives up like items before any of its prose', () => {
    const body = lines(150, (at) => `Step ${at} of the upgrade is described here, in words that a person wrote.`);
    const document = JSON.parse(shown('curl x', JSON.stringify({ body, items })));
    expect(document.body).toBe(body);
    expect(document.items.length).toBeLessThan(100);
  });
});

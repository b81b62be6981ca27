// Tools that no fixture covers. The outputs are synthetic, written after each tool's format.
import { describe, expect, test } from 'vitest';
import { deliver } from '../../src/deliver/deliver.js';
import { reduce } from '../../src/reduce/reduce.js';
import { DEFAULT_SETTINGS } from '../../src/settings/settings.js';
import { lines, shown, word } from '../reduce/support.js';

const RULE = '-'.repeat(78);
const RUNNERS = {
  robot: [(name) => `${name} x    | PASS |\n${RULE}`, (name) => `${name} x    | FAIL |\n41 != 42\n${RULE}`],
  './unity': [(name) => `a.c:3:test_${name}:PASS`, (name) => `a.c:3:test_${name}:FAIL: 41 != 42`],
  pwsh: [(name) => `  [+] ${name} 4ms (3ms|1ms)`, (name) => `  [-] ${name} 4ms (3ms|1ms)\n   41 != 42`],
  'vendor/bin/pest': [(name) => `  ✓ it ${name}   0.01s`, (name) => `  ⨯ it ${name}   0.01s\n    41 != 42`],
  'zig test a.zig': [(name) => `1/9 a.test.${name}...OK`, (name) => `1/9 a.test.${name}...expected 41 != 42\nFAIL (X)`],
};
const run = ([pass, fail], fails) =>
  `${lines(200, (at) => (fails(at) ? fail : pass)(word(at)))}200 tests, 9 passed, 9 failed\n`;

describe.each(Object.entries(RUNNERS))('%s', (command, runner) => {
  test('one failure stays, and the passes go', () => {
    const text = shown(
      command,
      run(runner, (at) => at === 90),
      { exit: 1 },
    );
    expect(text).toContain(runner[1](word(90)).replace(`\n${RULE}`, ''));
    expect(text.length).toBeLessThan(600);
  });

  test('one cause behind many failures is counted truly', () => {
    const text = shown(
      command,
      run(runner, (at) => at % 2),
      { exit: 1 },
    );
    const counted = [...text.matchAll(/\[(\d+) more failed tests/g)].reduce((sum, [, count]) => sum + Number(count), 0);
    expect(counted + text.split('\n').filter((line) => /^(?!\[\d).*41 != 42/.test(line)).length).toBe(100);
    expect(text.length).toBeLessThan(3200);
  });
});

test.each([
  (at) => `[2026-03-04T10:00:00.${100 + at}Z] `,
  (at) => `2026-03-04T10:00:00.${100000 + at}Z 01O `,
  (at) => `10:00:${10 + (at % 50)} test.1 | `,
  (at) => `\x1b_bk;t=${1700000000 + at}\x07`,
  () => '  web:test | ',
])('a test run is found behind prefix %#', (prefix) => {
  const inner = run(RUNNERS['vendor/bin/pest'], (at) => at === 90).split('\n');
  const text = shown(
    './ci-log 4',
    lines(inner.length - 1, (at) => prefix(at) + inner[at]),
  );
  expect(text).toContain(`⨯ it ${word(90)}`);
  expect(text).toContain('41 != 42');
  expect(text.length).toBeLessThan(600);
});

test("a server's log keeps its times, however often it says ok", () => {
  const log = lines(400, (at) => `10:00:${10 + (at % 50)} ${at === 200 ? 'ERROR disk full' : 'health check ... ok'}`);
  expect(shown('docker logs api', log)).toContain('10:00:10 ERROR disk full');
});

test('a pass that took several attempts stays', () => {
  const passes = lines(200, (at) => `[ OK ] ${word(at)}${at === 90 ? ' (on attempt 3)' : ''}`);
  expect(shown('robot tests', `${passes}200 passed\n`)).toContain('on attempt 3');
});

test('where only times are left out, a mark says so above the note', () => {
  const call = { kind: 'shell', command: 'gh run view 7 --log', exit: 0 };
  const log = Buffer.from(lines(20, (at) => `2026-03-04T10:00:${10 + at}.1234567Z ${word(at)} ${word(at + 50)}`));
  const delivery = deliver(call, reduce(call, log, DEFAULT_SETTINGS), { save: () => '0123456789ab' });
  expect(delivery.shown.toString()).toContain("[each line's time omitted]\n[rclm shortened this");
});

test("a message that comes last stays with its own place, and not the next error's", () => {
  const error = (at) =>
    `File "lib/${word(at)}.ml", line 3, characters 8-9:\n3 | let x = y\n            ^\nError: ${at === 40 ? 'Unbound module Y' : 'This is no int'}`;
  const text = shown('dune build', lines(90, error), { exit: 1 });
  expect(text).toContain(error(40));
  expect(text.length).toBeLessThan(3200);
});

test('the odd value among many failures of one kind stays', () => {
  const failure = (at) =>
    `Failure → spec/a_spec.lua @ ${at}\nit ${word(at)}\nPassed in:\n(number) ${at === 50 ? -7 : 41}\nExpected:\n(number) 42\n`;
  expect(shown('busted', lines(90, failure), { exit: 1 })).toContain('(number) -7');
});

test.each(['./audit', 'mix credo'])('an odd line of %s comes with the rest of its record', (command) => {
  const finding = (at) =>
    `Checked src/${word(at)}.php\n  ${at === 300 ? 'calls an undefined method (totl)' : 'has no return type'}`;
  const text = shown(command, lines(600, finding));
  expect(text).toContain(finding(300));
  expect(text.length).toBeLessThan(10_000);
});

test.each([
  (name) => `${name} :: [Item] -> Int\n${name} items = sum (map price items)\n`,
  (name) => `(defn ${name} [items]\n  (reduce + items))\n`,
  (name) => `create table ${name} (\n  id integer primary key,\n  name text\n);`,
  (name) => `${name} <- function(items) {\n  sum(items$price)\n}`,
  (name) => `${name}: ${name}.o util.o\n\t$(CC) -o $@ $^\n`,
])('source %# from an unknown command is not cut', (definition) => {
  const source = lines(500, (at) => definition(word(at)));
  expect(shown('vault fetch main', source)).toBe(source);
});

const hash = (at) => (0xa000000 + at * 7919).toString(16);

test.each([
  ["git log --numstat --format='%h %s'", (at) => `${hash(at)} Mend ${word(at)}\n\n3\t1\tsrc/${word(at)}.ts`],
  ["git log --name-only --format='%as|%h|%s'", (at) => `2026-03-04|${hash(at)}|Mend ${word(at)}\n\nsrc/a.ts`],
])('%s has a budget, and counts the commits that it leaves out', (command, commit) => {
  const text = shown(command, lines(2000, commit));
  expect(text.length).toBeLessThan(10_000);
  expect(text.match(/Mend/g).length + Number(/(\d+) commits omitted/.exec(text)[1])).toBe(2000);
});

test('rows that tabs part are sampled, though a number in them is padded', () => {
  const row = (at) => `100644 blob ${hash(at)} ${`${7 ** (at % 6)}`.padStart(7)}\t${`${word(at)}/`.repeat(at % 9)}a.ts`;
  expect(shown('./objects', lines(2000, row)).length).toBeLessThan(12_000);
});

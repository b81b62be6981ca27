import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findFixtures, readFixture } from '../../src/commands/rules/fixtures.js';
import { deliver } from '../../src/deliver/deliver.js';
import { countLines, leavesOut } from '../../src/model/pieces.js';
import { reduce } from '../../src/reduce/reduce.js';
import { DEFAULT_SETTINGS } from '../../src/settings/settings.js';
import { ROOT } from '../support/sandbox.js';
import { LOSSLESS, shown } from './support.js';

const RUNS = { seed: 2027, numRuns: Number(process.env.RCLM_FUZZ_RUNS ?? 400) };
const fixtures = findFixtures(join(ROOT, 'fixtures')).map(readFixture);
const fixture = fc.integer({ min: 0, max: fixtures.length - 1 }).map((at) => fixtures[at]);
const command = fixture.map(({ call }) => call.command);

/** Slices of real outputs, cut anywhere and joined with bytes that trouble parsers. */
const splice = fc
  .array(
    fc.tuple(
      fixture,
      fc.nat(6000),
      fc.nat(9000),
      fc.constantFrom('', '\n', '\r\n', '\r', '\x1b[2K\x1b[1A', '\xff', '{"a":[\n'),
    ),
    { minLength: 1, maxLength: 4 },
  )
  .map((slices) =>
    Buffer.concat(
      slices.flatMap(([{ output }, from, length, joint]) => [
        output.subarray(from, from + length),
        Buffer.from(joint, 'latin1'),
      ]),
    ),
  );

function expectTiling(output, pieces) {
  let [start, firstLine] = [0, 1];
  for (const piece of pieces) {
    expect(piece).toMatchObject({ start, firstLine, lineCount: countLines(output.subarray(piece.start, piece.end)) });
    expect(piece.end === output.length || output[piece.end - 1] === 0x0a).toBe(true);
    [start, firstLine] = [piece.end, firstLine + piece.lineCount];
  }
  expect(start).toBe(output.length);
}

test('pieces cover every fixture once, in order, with true line counts', () => {
  for (const { call, output } of fixtures) expectTiling(output, reduce(call, output, DEFAULT_SETTINGS).pieces);
});

test('pieces cover any output once, whatever the command, status and cap', () => {
  const line = fc.array(command, { minLength: 1, maxLength: 3 }).map((commands) => commands.join('; '));
  fc.assert(
    fc.property(
      line,
      splice,
      fc.constantFrom(0, 1, null),
      fc.constantFrom(undefined, 2000),
      (command, output, exit, cap) => {
        expectTiling(output, reduce({ kind: 'shell', command, exit, cap }, output, DEFAULT_SETTINGS).pieces);
      },
    ),
    RUNS,
  );
});

test('lossless mode asks for no recall note', () => {
  fc.assert(
    fc.property(command, splice, (command, output) => {
      expect(reduce({ kind: 'shell', command, exit: 1 }, output, LOSSLESS).pieces.filter(leavesOut)).toEqual([]);
    }),
    RUNS,
  );
});

test('a file read is never changed, whatever the file holds', () => {
  const read = fc.constantFrom(
    'cat f',
    "sed -n '1,900p' a.py",
    'git show HEAD:f',
    'ssh host cat f',
    'ls | xargs cat',
    'cat a b | head -900',
    'echo "$(cat f)"',
    'cat notes.txt; pytest',
  );
  fc.assert(
    fc.property(read, splice, (command, output) => {
      // The one exception: a progress bar, redrawn five times in one line of a file that is not named like source.
      fc.pre(command.includes('a.py') || !/(?:\r[^\r\n]*){6}/.test(output.toString()));
      expect(
        reduce({ kind: 'shell', command, exit: 0 }, output, DEFAULT_SETTINGS).pieces.map(({ kind }) => kind),
      ).toEqual(['verbatim']);
    }),
    RUNS,
  );
});

test('every changed line of a diff is shown, in order', () => {
  const text = fc.oneof(
    fc.string({ unit: 'grapheme-ascii', maxLength: 60 }),
    fc.constantFrom('- x', '++ y', '-- a/f', 'diff --git a/x b/x', '@@ -1 +1 @@', 'z\r', '\x1b[31mred'),
  );
  const hunk = fc.array(fc.tuple(fc.constantFrom(' ', ' ', '+', '-'), text), {
    minLength: 1,
    maxLength: 40,
    size: 'max',
  });
  fc.assert(
    fc.property(
      fc.array(hunk, { minLength: 1, maxLength: 8, size: 'max' }),
      fc.constantFrom('git diff', 'git show', 'git diff; npm test', './review.sh'),
      (hunks, command) => {
        const count = (rows, sign) => rows.filter(([given]) => given !== sign).length;
        const files = hunks.map(
          (rows, at) =>
            `diff --git a/f${at} b/f${at}\n--- a/f${at}\n+++ b/f${at}\n@@ -1,${count(rows, '+')} +1,${count(rows, '-')} @@\n${rows.map((row) => `${row.join('')}\n`).join('')}`,
        );
        const output = shown(command, files.join('')).split('\n');
        let at = 0;
        for (const row of hunks.flat().filter(([sign]) => sign !== ' ')) {
          at = output.indexOf(row.join(''), at) + 1;
          expect(at).toBeGreaterThan(0);
        }
      },
    ),
    RUNS,
  );
});

test('what is delivered never grows, and leaves nothing out unless it was archived', () => {
  fc.assert(
    fc.property(command, splice, fc.boolean(), (command, output, archives) => {
      const call = { kind: 'shell', command, exit: 1 };
      const saved = [];
      const store = { save: (entry) => (archives && saved.push(entry) ? '0123456789ab' : undefined) };
      const delivery = deliver(call, reduce(call, output, DEFAULT_SETTINGS), store);
      if (saved.length === 0) return void expect(delivery.shown.equals(output)).toBe(true);
      expect(delivery.shown.length).toBeLessThan(output.length);
      expect(saved[0].output.equals(output)).toBe(true);
      expect(delivery.shown.includes('rclm recall 0123456789ab')).toBe(delivery.pieces.some(leavesOut));
    }),
    RUNS,
  );
});

test('every fixture without source in it fits under a cap', () => {
  for (const { call, output } of fixtures.filter(
    ({ call, output }) =>
      !/--json|gh api|blame|annotate|^\.\/show/.test(call.command) && !output.includes('diff --git'),
  )) {
    const capped = { ...call, cap: 3000 };
    const delivery = deliver(capped, reduce(capped, output, DEFAULT_SETTINGS), { save: () => '0123456789ab' });
    expect(delivery.shown.toString().length, call.command).toBeLessThanOrEqual(3000);
  }
});

import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lines, shown, word } from '../reduce/support.js';

const patch = lines(
  40,
  (at) =>
    `diff --git a/${at} b/${at}\nindex 1..2\n--- a/${at}\n+++ b/${at}\n@@ -1,7 +1,7 @@\n${' before it\n'.repeat(3)}-a\n+b\n${' after it\n'.repeat(3).trimEnd()}`,
);
const hits = lines(60, (at) => `src/shop/cart.py:${at + 1}:TODO ${word(at)}`);
const paths = lines(60, (at) => `src/components/widgets/${word(at)}.tsx`);
const passes = lines(60, (at) => `tests/test_api.py::test_${word(at)} PASSED                [ 50%]`);
const NEIGHBOURS = { 'git diff': patch, 'grep -rn TODO src': hits, 'find src': paths, 'pytest -v': passes };

test('a read stays exact beside any command, also when the file looks like what that prints', () => {
  const neighbour = fc.constantFrom(...Object.keys(NEIGHBOURS));
  const reader = fc.constantFrom(
    'cat a.py',
    "sed -n '1,600p' a.py",
    'head -n 600 a.py',
    'tail -n +2 a.py',
    'nl -ba a.py',
  );
  fc.assert(
    fc.property(reader, neighbour, neighbour, fc.boolean(), (read, other, lookAlike, isFirst) => {
      const file = `# an example\n${NEIGHBOURS[lookAlike]}# its end\n`;
      const text = isFirst
        ? shown(`${read}; ${other}`, file + NEIGHBOURS[other])
        : shown(`${other}; ${read}`, NEIGHBOURS[other] + file);
      expect(text).toContain(file);
    }),
    { seed: 2027, numRuns: 100 },
  );
});

test('what a read of a range cannot have printed is folded', () => {
  const file = lines(20, (at) => `value = compute(${at})`);
  const text = shown('sed -n 1,20p a.py; grep -rn TODO src', file + hits);
  expect(text.startsWith(file)).toBe(true);
  expect(text).toMatch(/^60:TODO/m);
});

test.each([
  ['git log --oneline -1; cat fix.patch', patch],
  ['git status --porcelain; git branch', lines(60, (at) => `A  src/forms/${word(at)}.ts`)],
  ['git log -1 --oneline; git show | tail -n 700', lines(700, (at) => `+const ${word(at)} = ${at} * ${at};`)],
  ['git show 5154e8871b86', lines(900, (at) => `const ${word(at)} = ${at} * ${at};`)],
  ['git log --graph -p', `* commit 5154e8871b86\n${patch.repeat(5).replace(/^(?=.)/gm, '| ')}`],
])('%s stays exact', (command, output) => {
  expect(shown(command, output)).toBe(output);
});

test('a progress bar in a file keeps its last state, unless the file is source', () => {
  const bar = Array.from({ length: 101 }, (_, at) => `${at}%|###| ${at}/100 [48.1it/s]`).join('\r');
  expect(shown('cat job-42.txt', `${bar}\n  loss:   0.5 \n`)).toBe('100%|###| 100/100 [48.1it/s]\n  loss:   0.5 \n');
  expect(shown('cat test_bar.py', `${bar}\n`)).toBe(`${bar}\n`);
});

const joined = (...files) => files.map((file) => readFileSync(file, 'utf8')).join('');

test.each([
  ['source', joined('src/plan/shell.ts', 'src/plan/plan.ts', 'src/plan/command.ts')],
  ['numbered source', joined('src/plan/shell.ts', 'src/plan/plan.ts').replace(/^/gm, (_, at) => `${at}: `)],
  ['prose', joined('docs/rules.md', 'docs/settings.md', 'docs/run.md')],
])('%s from an unknown program is known by its shape', (_, text) => {
  expect(text.length).toBeGreaterThan(12_000);
  expect(shown('./fetch-it 7', text)).toBe(text);
});

test('a file that opens like one stays whole, also when it is mostly a table', () => {
  const text = `// Copyright the shop's authors.\n\n${lines(900, (at) => `\t0x${at}, 0x${at * 7}, 0x${at * 9},`)}`;
  expect(shown('./fetch-it 7', text)).toBe(text);
});

test('a log of sentences is not prose', () => {
  const log = lines(3000, (at) => `Copied the row with the number ${at} to the table of the archive`);
  expect(shown('./copy-rows', log).length).toBeLessThan(12_000);
});

const changed = (sign) => lines(30, (at) => `${sign} ${word(at)}_limit = ${at}`);
const DIFFS = {
  plain: `1,30c1,30\n${changed('<')}---\n${changed('>')}`,
  unified: `--- want/a.conf\n+++ got/a.conf\n@@ -1,30 +1,30 @@\n${changed('-')}${changed('+')}`,
  context: `***************\n*** 1,30 ****\n${changed('!')}--- 1,30 ----\n${changed('!')}`,
};

test.each(Object.keys(DIFFS))('a %s diff under a task runner keeps its changed lines', (form) => {
  expect(shown('npm run check', `> shop@1.0.0 check\n> ./compare\n\n${DIFFS[form]}`, { exit: 1 })).toContain(
    DIFFS[form],
  );
  const prefixed = DIFFS[form].replace(/^(?=.)/gm, 'web:check: ');
  expect(shown('turbo run check', prefixed, { exit: 1 })).toContain(prefixed);
});

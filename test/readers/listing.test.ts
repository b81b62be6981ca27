import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LOSSLESS, lines, shown, word } from '../reduce/support.js';

const RUNS = { seed: 2027, numRuns: 12 };

/** The paths of a tree, sorted. Each is in the folders that its numbers name. */
const trees = fc
  .array(fc.array(fc.nat(7), { maxLength: 4 }), { minLength: 50, maxLength: 2500, size: 'max' })
  .map((all) =>
    all.map((folders, at) => `${folders.map((folder) => `d${word(folder)}/`).join('')}${word(at)}.py`).sort(),
  );

/** Reads folded paths the way that an agent would. */
function readBack(text) {
  const found = { paths: [], counted: 0 };
  for (const line of text.trimEnd().split('\n')) {
    const [, folder = '', names] = /^(?:(\S+\/): )?(.*)$/.exec(line);
    for (const [, count] of names.matchAll(/\[(\d+)(?: (?:more )?paths?)?\]/g)) found.counted += Number(count);
    for (const name of names.match(/\S+\.py/g) ?? []) found.paths.push(folder + name);
  }
  return found;
}

test('every path is shown in its own folder or counted, and each top folder is named', () => {
  fc.assert(
    fc.property(trees, (paths) => {
      const text = shown('git ls-files', `${paths.join('\n')}\n`);
      const back = readBack(text);
      const real = new Set(paths);
      expect(back.paths.filter((path) => !real.has(path))).toEqual([]);
      expect(back.paths.length + back.counted).toBe(paths.length);
      for (const top of new Set(paths.map((path) => path.replace(/(?<=\/).*|^[^/]*$/, ''))))
        expect(text).toContain(top);
      expect(text.length).toBeLessThan(11_000);
    }),
    RUNS,
  );
});

test('the fold alone keeps every path, in order', () => {
  fc.assert(
    fc.property(trees, (paths) => {
      expect(readBack(shown('find', `${paths.join('\n')}\n`, {}, LOSSLESS)).paths).toEqual(paths);
    }),
    RUNS,
  );
});

test('the last folder shows as many names as the first', () => {
  const text = shown(
    'find . -type f',
    lines(3000, (at) => `./${word(Math.floor(at / 300))}/${word(at)}.py`),
  );
  const { paths } = readBack(text);
  const counts = Array.from(
    { length: 10 },
    (_, at) => paths.filter((path) => path.startsWith(`./${word(at)}/`)).length,
  );
  expect(Math.min(...counts)).toBeGreaterThan(Math.max(...counts) * 0.8);
});

test.each([
  ['du -k data', (at, isOdd) => `${isOdd ? 9_400_000 : 40 + ((at * 7) % 600)}\tdata/${word(at)}`],
  ['du -h data', (at, isOdd) => `${isOdd ? '1.2G' : `${40 + ((at * 7) % 600)}K`}\tdata/${word(at)}`],
  ['wc -l data/*', (at, isOdd) => `  ${isOdd ? 0 : 400 + ((at * 7) % 30)} data/${word(at)}`],
  ['ls -l data', (at, isOdd) => `-rw-r--r-- 1 app app ${isOdd ? 9_400_000 : 400 + at} Jan  2 09:49 ${word(at)}`],
  [
    'ls -l data',
    (at, isOdd) => `${isOdd ? '-rw-------' : '-rw-r--r--'} 1 app app ${400 + at} Jan  2 09:49 ${word(at)}`,
  ],
  ['git diff --stat', (at, isOdd) => ` data/${word(at)}     | ${isOdd ? '4000 ++++++' : `${1 + (at % 9)} +-`}`],
])('the odd row among a thousand of %s is shown', (command, rowOf) => {
  fc.assert(
    fc.property(fc.nat(999), (odd) => {
      const text = shown(
        command,
        lines(1000, (at) => rowOf(at, at === odd)),
      );
      expect(text).toContain(word(odd));
      expect(text.length).toBeLessThan(9000);
    }),
    { ...RUNS, numRuns: 5 },
  );
});

test('a sorted list of sizes keeps both its ends, with one mark', () => {
  const text = shown(
    'wc -l big/*.py | sort -n',
    lines(900, (at) => `  ${at + 1} big/module_${word(at)}.py`),
  );
  expect(text).toContain(`900 big/module_${word(899)}.py`);
  expect(text).toContain(`1 big/module_${word(0)}.py`);
  expect(text.match(/^\[/gm)).toHaveLength(1);
});

test('names with spaces are never joined or split', () => {
  const names = `AC power.txt\nAC unit.txt\n${lines(60, (at) => `${word(at)}.txt`)}`;
  expect(shown('ls', names, {}, LOSSLESS)).toBe(names);
  expect(
    shown(
      'find music',
      lines(60, (at) => `music/Track ${at}.mp3`),
    ),
  ).toContain('music/: "Track 0.mp3" "Track 1.mp3"');
});

test('states that alternate are each named and counted', () => {
  const text = shown(
    'git status -s',
    lines(4000, (at) => `${at % 2 ? ' M' : '??'} src/${word(at % 500)}/${word(at)}`),
  );
  expect(text).toMatch(/^\?\? src\/: .*more paths\]\n M src\/: .*more paths\]\n$/);
});

test('a conflict stays among thousands of changed files', () => {
  const text = shown(
    'git status -s',
    lines(3000, (at) => `${at === 1700 ? 'UU' : ' M'} src/${word(at % 200)}/${word(at)}.ts`),
  );
  expect(text).toContain(`UU src/${word(100)}/${word(1700)}.ts`);
  expect(text.length).toBeLessThan(12_000);
});

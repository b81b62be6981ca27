import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lines, shown, word } from '../reduce/support.js';

const hashOf = (at) => `${at + 0xabc0000}`.padEnd(40, 'f');
const statOf = (at, files) =>
  `${lines(files, (file) => ` src/c${at}/${word(file)}.ts    | ${file + 1} +-`)} ${files} files changed, 9 insertions(+)\n`;
const FORMATS = {
  'git log --stat': (at, files) =>
    `commit ${hashOf(at)}\nAuthor: dev <dev@example.com>\nDate:   Sat Jan 2 10:00:00 2027 +0000\n\n    Change c${at}\n\n${statOf(at, files)}\n`,
  'git log --oneline --stat': (at, files) => `${hashOf(at).slice(0, 9)} Change c${at}\n${statOf(at, files)}`,
  "git log --format='%s (%an)' --stat": (at, files) => `Change c${at} (dev)\n\n${statOf(at, files)}`,
  'git log --graph --oneline --stat': (at, files) =>
    `* ${hashOf(at).slice(0, 9)} Change c${at}\n${statOf(at, files).replace(/^(?=.)/gm, '| ')}`,
};

test.each(Object.keys(FORMATS))('%s has a budget, and no file stands under another commit', (command) => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(1, 2, 3, 12, 400), { minLength: 1, maxLength: 150, size: 'max' }), (sizes) => {
      const text = shown(command, sizes.map((files, at) => FORMATS[command](at, files)).join(''));
      let commit = '';
      for (const line of text.split('\n')) {
        commit = /Change c(\d+)/.exec(line)?.[1] ?? commit;
        expect(/ src\/c(\d+)\//.exec(line)?.[1] ?? commit).toBe(commit);
      }
      expect(text).toContain('Change c0');
      expect(text.length).toBeLessThan(14_000);
    }),
    { seed: 2027, numRuns: 10 },
  );
});

test('the commits that are left out are counted', () => {
  const text = shown(
    'git log --oneline',
    lines(2000, (at) => `${hashOf(at).slice(0, 9)} Change c${at}`),
  );
  expect(text.match(/Change c/g).length + Number(/\[(\d+) commits omitted/.exec(text)[1])).toBe(2000);
});

test.each([4000, 16_000])('a history of %i commits is not skimmed', (count) => {
  const text = shown(
    'git log --stat',
    lines(count, (at) => FORMATS['git log --stat'](at, 2)),
  );
  expect(text.length).toBeLessThan(12_000);
  expect(text.match(/omitted/g)).toHaveLength(1);
});

test('every commit of a short history keeps its subject', () => {
  const body = lines(40, (at) => `    A sentence about ${word(at)}, and the reasons for it.`);
  const text = shown(
    'git log -20',
    lines(20, (at) => FORMATS['git log --stat'](at, 1).replace(/\n\n src[\s\S]*/, `\n    \n${body}`)),
  );
  for (let at = 0; at < 20; at++) expect(text).toContain(`Change c${at}\n`);
  expect(text.length).toBeLessThan(12_000);
});

test('with patches, each changed line stays under its commit', () => {
  const patchOf = (at) => `diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1 +1 @@\n-old c${at}\n+new c${at}\n\n`;
  const text = shown(
    'git log -p',
    lines(300, (at) => FORMATS['git log --stat'](at, 2) + patchOf(at)),
  );
  expect(text.match(/(?<=Change |-old |\+new )c\d+/g)).toEqual(
    Array.from({ length: 900 }, (_, at) => `c${Math.floor(at / 3)}`),
  );
});

test('blame says a commit once for a run of lines, and keeps each line with its number', () => {
  const origins = ['^1a2b3c4 (dev one 2026-01-04 18:41:30 -0400', '5d6e7f80 (dev two 2026-03-04 09:00:00 -0400'];
  const text = shown(
    'git blame a.py',
    lines(30, (at) => `${origins[Math.floor(at / 10) % 2]} ${`${at + 1}`.padStart(2)})     f(${at}) `),
  );
  expect(text.match(/^\[.*/gm)).toEqual([
    '[^1a2b3c4 dev one 2026-01-04 18:41:30 -0400]',
    '[5d6e7f80 dev two 2026-03-04 09:00:00 -0400]',
    '[^1a2b3c4]',
  ]);
  expect(text.replace(/^\[.*\n/gm, '')).toBe(lines(30, (at) => `${at + 1})     f(${at}) `));
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LOSSLESS, lines, shown, word } from '../reduce/support.js';

const RUNS = { seed: 2027, numRuns: 10 };

/** Hits in `files` files, each as path, number and text. */
const hitsIn = (count, files, textOf = (at) => `  const ${word(at)} = load('${word(at + 9000)}');`) =>
  Array.from({ length: count }, (_, at) => [
    `src/${word(Math.floor((at * files) / count))}.ts`,
    at * 2 + 1,
    textOf(at),
  ]);
const printed = (hits) => hits.map((hit) => `${hit.join(':')}\n`).join('');

/** Reads a reduced search the way that an agent would: the hits that it shows, and those that it counts. */
function readBack(text) {
  const found = { hits: [], counted: 0, paths: new Set() };
  let heading = '';
  for (const line of text.trimEnd().split('\n')) {
    const [, path, number, rest] = /^(?:(\S+\.ts):)?(\d+):(.*)$/.exec(line) ?? [];
    const named = /^(\S+\.ts)(?: \[|$)/.exec(line)?.[1];
    heading = named ?? (path ? undefined : heading);
    if (number) found.hits.push([path ?? heading, Number(number), rest].join(':'));
    found.counted += Number(/\[(\d+) (?:more )?hits?\b/.exec(line)?.[1] ?? 0);
    const [, folder, names = ''] = /^(\S+\/) \[hits in (.*)\]$/.exec(line) ?? [];
    for (const [, name, numbers, count] of names.matchAll(/(\S+?\.ts)(?::(\S+)|\((\d+) hits\))/g)) {
      found.paths.add(folder + name);
      found.counted += numbers ? numbers.split(',').length : Number(count);
    }
    if (!folder) found.paths.add(path ?? heading);
  }
  return found;
}

test('every file is named, every hit is shown under its own file or counted, and its text is exact', () => {
  fc.assert(
    fc.property(fc.integer({ min: 300, max: 1500 }), fc.integer({ min: 1, max: 300 }), (count, files) => {
      const hits = hitsIn(count, files);
      const back = readBack(shown('rg -n load', printed(hits)));
      const real = new Set(hits.map((hit) => hit.join(':')));
      expect(back.hits.filter((hit) => !real.has(hit))).toEqual([]);
      expect(back.hits.length + back.counted).toBe(count);
      expect(back.paths.size).toBe(files);
    }),
    RUNS,
  );
});

test('one odd hit among a thousand keeps its text', () => {
  fc.assert(
    fc.property(fc.nat(999), fc.constantFrom(1, 10, 500), (odd, files) => {
      const textOf = (at) =>
        at === odd ? '\tif limits.parent != nil {' : `\ttotal := node.parent[${at % 4}].value + offset${at}`;
      const text = shown('grep -rn parent .', printed(hitsIn(1000, files, textOf)));
      expect(text).toContain('if limits.parent != nil {');
      expect(text.length).toBeLessThan(30_000);
    }),
    RUNS,
  );
});

test('an odd line stays among hits that have no path and no number', () => {
  const text = shown(
    'grep job jobs.txt',
    lines(1000, (at) => (at === 700 ? 'job 700 was killed: out of memory' : `job ${at} done in ${at % 9}s`)),
  );
  expect(text).toContain('out of memory');
  expect(text).toMatch(/^\[\d+ more hits\]$/m);
});

test('files whose names start with a date are named', () => {
  const names = Array.from({ length: 28 }, (_, at) => `2026-02-${`${at + 1}`.padStart(2, '0')}-notes.md`);
  const output = names.map((name) =>
    lines(40, (at) => `${name}${at % 2 ? ':' : '-'}${at + 1}${at % 2 ? ':' : '-'}todo ${word(at)} and more`),
  );
  const text = shown("rg -n -B1 todo -g '*.md' notes", output.join('--\n'));
  for (const name of names) expect(text.split('\n').filter((line) => line.startsWith(name))).toHaveLength(1);
});

test('hits with context and without numbers name every file', () => {
  const output = Array.from({ length: 90 }, (_, file) =>
    lines(9, (at) => `src/${word(file)}.ts${at === 4 ? ':' : '-'}  load('${word(at)}', ${file});`),
  );
  const text = shown('grep -r -C4 load src', output.join('--\n'));
  expect(text.length).toBeLessThan(22_000);
  for (let file = 0; file < 90; file++) expect(text).toContain(`${word(file)}.ts`);
});

test("a hit without a path is not left under another file's heading", () => {
  const first = lines(30, (at) => `src/shop/cart.py:${at + 1}:total = ${at}`);
  expect(shown('rg -n total src/shop; rg -n def a.py', `${first}40:def reserve():\n`)).toContain(
    '30:total = 29\n[end of src/shop/cart.py]\n40:def reserve():',
  );
});

test('a file that was searched twice shows its hits once', () => {
  const own = lines(9, (at) => `src/db/pool.ts:${at + 1}:open(${word(at)})`);
  expect(shown('rg -n open src/db src', `${own}src/a.ts:1:open()\n${own}`, {}, LOSSLESS)).toMatch(
    /src\/a\.ts:1:open\(\)\nsrc\/db\/pool\.ts \[the same hits as under this path above\]\n$/,
  );
});

test('hits with context in one file are a read', () => {
  const text = lines(900, (at) => `${at + 1}${at % 9 ? '-' : ':'}    const ${word(at)} = compute(${at});`);
  expect(shown('rg -n -C5 compute a.ts', text)).toBe(text);
});

test("hits for a pattern's rare alternative come before the others, and imports last", () => {
  const textOf = (at) => {
    if (at % 300 === 250) return `  const ${word(at)} = evict('${word(at + 9000)}');`;
    return at % 3 ? `  const ${word(at)}Rows = load('${word(at + 9000)}');` : `import { load } from './${word(at)}';`;
  };
  const text = shown("rg -n 'load|evict'", printed(hitsIn(900, 3, textOf)));
  expect(text.match(/evict/g)).toHaveLength(3);
  expect(text.split('import').length).toBeLessThan(5);
});

test('very long hits do not crowd out hits in code', () => {
  const records = lines(8, (at) => `data/${word(at)}.jsonl:1:${`{"load": "${word(at)} and so on"} `.repeat(35)}`);
  expect(shown('rg -n load', records + printed(hitsIn(900, 30)))).not.toContain('and so on');
});

test.each([
  ['grep app notes.txt', lines(40, (at) => `app.config.js:${at + 1}:something long enough`)],
  ['grep ERROR app.txt', lines(100, (at) => `10:00:${at} 2027-01-02 ERROR ${word(at)}`)],
])("what looks like a path or a number in the hits of %s is the file's text", (command, text) => {
  expect(shown(command, text)).toBe(text);
});

test('a file name with a number between dashes is not context', () => {
  const hits = ['migrate', 'migrate-20-users.sh'].map((name) => lines(15, (at) => `db/${name}:${at + 1}:needle`));
  expect(shown('grep -rn needle db', hits.join(''))).toContain('db/migrate-20-users.sh\n1:needle');
});

test('a hit in minified code keeps a window around the match', () => {
  const text = shown('rg -n needle', `dist/a.js:1:${'a;'.repeat(9000)}needle(42)${'b;'.repeat(9000)}\n`);
  expect(text).toMatch(/^dist\/a\.js:1:.*\[\d+ chars omitted\].*needle\(42\).*\[\d+ chars omitted\]\n$/);
});

// Output with no recall note has lost nothing: the information is rebuilt from what was shown, and compared.
import { decode } from '@toon-format/toon';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTable, unfold } from './rebuild.js';
import { LOSSLESS, shown } from './support.js';

const RUNS = { seed: 2027, numRuns: Number(process.env.RCLM_FUZZ_RUNS ?? 150) };
const many = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength, size: 'max' });
const losslessly = (command, lines) => shown(command, `${lines.join('\n')}\n`, {}, LOSSLESS);

const word = fc.constantFrom('api', 'Up', 'eu-1', 'team', 'x', '<none>', 'a|b', 'v2', 'payments');
const CELLS = {
  word,
  phrase: many(word, 1, 3).map((words) => words.join(' ')),
  amount: fc.nat(99999).map((cents) => (cents / 100).toFixed(2)),
  same: fc.constant('on call'),
};
const column = fc.record({ kind: fc.constantFrom(...Object.keys(CELLS)), mayBeEmpty: fc.boolean() });
const table = many(column, 2, 5).chain((columns) => {
  const cells = columns.map(({ kind, mayBeEmpty }) =>
    mayBeEmpty ? fc.oneof(CELLS[kind], fc.constant('')) : CELLS[kind],
  );
  return many(fc.tuple(...cells), 20, 40).map((rows) => ({
    names: ['ID', ...columns.map((_, at) => `COL${at}`)],
    isRight: [false, ...columns.map(({ kind }) => kind === 'amount')],
    rows: rows.map((row, at) => [`row-${at}`, ...row]),
  }));
});
const objectsOf = ({ names, rows }) => rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));

function padded({ names, rows, isRight }, atLeast = 0) {
  const widths = names.map((name, at) => Math.max(atLeast, name.length, ...rows.map((row) => row[at].length)));
  return [names, ...rows].map((row) => row.map((cell, at) => cell[isRight[at] ? 'padStart' : 'padEnd'](widths[at])));
}

test('every cell of a table stays in its column, the empty ones too', () => {
  fc.assert(
    fc.property(table, fc.constantFrom(0, 14), fc.constantFrom('docker ps', './report'), (made, width, command) => {
      const lines = padded(made, width).map((cells) => cells.join('   ').trimEnd());
      const text = losslessly(command, lines);
      fc.pre(text !== `${lines.join('\n')}\n`);
      expect(readTable(text)).toEqual(objectsOf(made));
    }),
    RUNS,
  );
});

test('every cell of a SQL result stays in its column', () => {
  fc.assert(
    fc.property(table, (made) => {
      const [header, ...rows] = padded(made, 8).map((cells) => ` ${cells.join(' | ')}`);
      const rule = padded(made, 8)[0].map((name) => '-'.repeat(name.length + 2));
      const text = losslessly('psql -c "table t"', [header, rule.join('+'), ...rows, `(${rows.length} rows)`]);
      expect(readTable(text.replace(/^\(\d+ rows\)\n/m, ''))).toEqual(objectsOf(made));
    }),
    RUNS,
  );
});

test('JSON has the same values, as JSON or as TOON', () => {
  const record = fc.record({
    id: fc.nat(),
    text: fc.string(),
    path: fc.webPath(),
    more: fc.jsonValue({ maxDepth: 0 }),
  });
  fc.assert(
    fc.property(many(record, 8, 200), (records) => {
      const json = JSON.stringify(records, null, 2);
      const [, toon, rest] = /^(\[JSON repacked as TOON\]\n)?(.*)$/s.exec(losslessly('curl x', [json]));
      expect(toon ? decode(rest) : JSON.parse(rest)).toEqual(JSON.parse(json));
    }),
    { ...RUNS, numRuns: RUNS.numRuns / 5 },
  );
});

const sentence = many(word, 2, 6).map((words) => words.join(' '));
const lineOf = (text) => ({ raw: text, says: [text] });
const LINES = [
  sentence.map(lineOf),
  sentence.map((text) => lineOf(` ${text}`)),
  fc.nat(9).map((number) => lineOf(`tests/test_cart.py::test_case_${number} PASSED`)),
  fc.nat(9).map((number) => lineOf(`   Compiling crate${number} v1.0.${number}`)),
  fc.tuple(fc.nat(9), sentence).map(([second, text]) => lineOf(`2027-01-02 10:00:0${second} INFO ${text}`)),
  word.map((name) => lineOf(`wrote /srv/builds/storefront/artifacts/${name}.tar`)),
  sentence.map((text) => ({ raw: `\x1b[1;34m${text}\x1b[0m`, says: [text] })),
  fc.nat(99).map((id) => ({
    raw: `open \x1b]8;;https://ci.test/${id}\x07the run\x1b]8;;\x07`,
    says: [`open the run <https://ci.test/${id}>`],
  })),
  many(fc.tuple(word, fc.nat(59), fc.nat(100)), 2, 6).map((rows) => {
    const says = rows.map(([name, minute, share]) => `${name},10:${minute},${share}%`);
    return { raw: says.join('\r'), says };
  }),
];
/** Runs of like lines, some of which come again, at once or further down. */
const terminalText = many(fc.oneof(...LINES.map((line) => many(line, 1, 8))), 2, 6).chain((runs) =>
  many(fc.constantFrom(...runs), 6, 20).map((order) => order.flat()),
);

test('every line of terminal text can be read back from its folds', () => {
  const command = fc.constantFrom('pytest -v', 'cargo build', 'docker logs web', 'python3 export.py');
  fc.assert(
    fc.property(terminalText, command, (lines, command) => {
      const raw = lines.map((line) => line.raw);
      const text = losslessly(command, raw);
      fc.pre(text !== `${raw.join('\n')}\n`);
      expect(unfold(text)).toEqual(lines.flatMap(({ says }) => says));
    }),
    RUNS,
  );
});

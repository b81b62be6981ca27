import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spansOf } from '../../src/wire/spans.js';

const pathsIn = (value, path = []) => [
  path,
  ...(typeof value === 'object' && value !== null ? Object.keys(value) : []).flatMap((key) =>
    pathsIn(value[key], [...path, Array.isArray(value) ? Number(key) : key]),
  ),
];

test('every value of any document is found, whichever others are asked for', () => {
  const documents = fc.jsonValue({ stringUnit: fc.constantFrom(...'"\\[]{},: aé\n') });
  const check = (given, indent, step) => {
    const json = ` ${JSON.stringify(given, null, indent)}`;
    const value = JSON.parse(json);
    const paths = pathsIn(value).filter((_path, at) => at % step === 0);
    const found = spansOf(json, paths).map(({ start, end }) => json.slice(start, end));
    expect(found.map((text) => JSON.parse(text))).toEqual(
      paths.map((path) => path.reduce((at, key) => at[key], value)),
    );
    expect(found).toEqual(found.map((text) => text.trim()));
  };
  fc.assert(fc.property(documents, fc.nat(2), fc.integer({ min: 1, max: 4 }), check), { seed: 1, numRuns: 500 });
});

test('of repeated keys the last counts, however it is spelled', () => {
  const json = '{"a": 1, "\\u0061": 22}';
  expect(spansOf(json, [['a']])).toEqual([{ start: json.indexOf('22'), end: json.length - 1 }]);
});

import { decode } from '@toon-format/toon';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toToon } from '../../../src/readers/json/toon.js';

test('uniform rows become a table, with numbers spelled as they were', () => {
  const json =
    '[{"id": 12345678901234567890, "price": 1.10, "code": "007"}, {"id": 1E3, "price": null, "code": "a,b"}]';
  expect(toToon(json)).toBe('[2]{id,price,code}:\n  12345678901234567890,1.10,"007"\n  1E3,null,"a,b"');
});

test.each([
  ['a repeated key', '[{"a":1,"a":2},{"a":3}]'],
  ['rows whose keys are ordered differently', '[{"a":1,"b":2},{"b":3,"a":4}]'],
  ['keys that JavaScript would sort', '[{"b":1,"2":2},{"b":3,"2":4}]'],
  ['negative zero', '[{"a":-0.0},{"a":1}]'],
  ['a number that would decode as text', '[{"a":1e999},{"a":1}]'],
  ['half a surrogate pair', '["\\ud800"]'],
  ['text that is not JSON', '[{"a":1},]'],
  ['deep nesting', `${'['.repeat(5000)}${']'.repeat(5000)}`],
])('refuses %s', (_name, json) => {
  expect(toToon(json)).toBeUndefined();
});

test('any JSON that is accepted decodes back to the same values', () => {
  let accepted = 0;
  fc.assert(
    fc.property(fc.json({ stringUnit: 'grapheme' }), (json) => {
      const toon = toToon(json);
      if (toon === undefined) return;
      accepted++;
      expect(JSON.stringify(decode(toon))).toBe(JSON.stringify(JSON.parse(json)));
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(accepted).toBeGreaterThan(200);
});

test('every spelling of a number survives', () => {
  const spelling = fc.stringMatching(/^-?[1-9]\d{0,24}(\.\d{1,20})?([eE][+-]?\d{1,2})?$/);
  fc.assert(
    fc.property(fc.array(spelling, { minLength: 1 }), (numbers) => {
      const rows = toToon(`[${numbers.map((number) => `{"n":${number}}`)}]`)?.split('\n  ');
      expect(rows?.slice(1)).toEqual(numbers);
    }),
    { seed: 1 },
  );
});

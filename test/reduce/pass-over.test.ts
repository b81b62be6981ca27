import { expect, test } from 'vitest';
import { LOSSLESS, lines, shown, word } from './support.js';

const passes = (count, file) => lines(count, (at) => `tests/${file}.py::test_${word(at)} PASSED [ 50%]`);
const run = `${passes(700, 'a')}the cache was rebuilt\n${passes(300, 'b')}=== 1000 passed in 1.00s ===\n`;

test('long stretches of passes are counted truly, and a line between them is seen', () => {
  expect(shown('pytest -v', run).split('\n').slice(0, 4)).toEqual([
    '[700 passing tests omitted: lines 1-700]',
    'the cache was rebuilt',
    '[300 passing tests omitted: lines 702-1001]',
    '=== 1000 passed in 1.00s ===',
  ]);
});

test('passes that the agent picked are read', () => {
  expect(shown('pytest -v | grep PASSED', passes(700, 'a')).match(/PASSED/g).length).toBeGreaterThan(100);
});

test('lossless mode passes over nothing', () => {
  expect(shown('pytest -v', run, undefined, LOSSLESS)).toContain(`test_${word(350)} `);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findOdd, survey, templateOf } from '../../src/readers/odd.js';

const NAMES = 'ant bee cod doe eel fox gnu hen ibis jay koi lark mole newt owl pig ram'.split(' ');
const name = (at) => NAMES[at % NAMES.length];
const noise = (at) => (Math.imul(at + 1, 2654435761) >>> 0) % 1000;
const fields = (object) => new Map(Object.entries(object));

test.each([
  ['a rare state', (at) => [`${at}`, 'ok'], (at) => [`${at}`, 'FAILED']],
  ['an empty cell', (at) => [`${at}`, `${noise(at)}`], (at) => [`${at}`, '']],
  ['a pod that is not ready', (at) => [`web-${at}`, '1/1', 'Running'], (at) => [`web-${at}`, '0/1', 'Running']],
  ['a name that differs in a digit', (at) => `job ${at} ran on node1`, (at) => `job ${at} ran on node7`],
  ['a far number', (at) => `step ${at} norm=1.${noise(at)}`, (at) => `step ${at} norm=412.5`],
  ['a far number below', (at) => `rows ${5000 + noise(at)}`, () => 'rows 0'],
  ['a larger unit', (at) => `${noise(at)}K ${name(at)}`, (at) => `2G ${name(at)}`],
  ['no number', (at) => `step ${at} loss 0.${noise(at)}`, (at) => `step ${at} loss nan`],
  ['a rare message', (at) => `synced ${name(at)} to ${name(noise(at))}`, () => 'replica is far behind'],
  ['a release among previews', (at) => `2.${at}.0-next-${at}f`, (at) => `2.${at}.0`],
  ['Chinese', (at) => `订单${at}处理完成`, (at) => `订单${at}支付失败`],
  ['Japanese', (at) => `注文${at}を処理しました`, (at) => `注文${at}の在庫がありません`],
  ['a missing field', (at) => fields({ id: `${at}`, owner: name(at) }), (at) => fields({ id: `${at}` })],
])('%s is the oddest of a thousand, wherever it is', (_, usual, odd) => {
  const isFound = (place) => {
    const records = Array.from({ length: 1000 }, (_, at) => (at === place ? odd(at) : usual(at)));
    expect(findOdd(records)[0].at).toBe(place);
  };
  fc.assert(fc.property(fc.nat(999), isFound), { seed: 2027, numRuns: 8, examples: [[0], [999]] });
});

test('ids, times and evenly spread numbers are not odd', () => {
  const line = (at) => `2027-01-02T10:${10 + (at % 50)}:00Z id=x${at}f took ${noise(at)}ms for ${name(at)}`;
  expect(findOdd(Array.from({ length: 1000 }, (_, at) => line(at)))).toEqual([]);
});

test('each oddity is named once before any is named twice', () => {
  const state = (at) => (at === 900 ? 'lost' : at % 50 === 0 ? 'late' : 'ok');
  const odd = findOdd(Array.from({ length: 1000 }, (_, at) => [`${at}`, state(at)]));
  expect(odd.slice(0, 3).map(({ at }) => at)).toEqual([900, 0, 50]);
});

test('lines share a template when only names and numbers differ', () => {
  const lines = [...NAMES.map((who, at) => `sent ${at} files to ${who}`), 'lost 3 files to ant'];
  expect(new Set(survey(lines).templates).size).toBe(2);
});

test('a template masks numbers and ids, and no more of a sentence without spaces', () => {
  expect(templateOf('10:00:01 订单400支付失败 id=7f-3a')).toBe('# 订单#支付失败 id=#');
});

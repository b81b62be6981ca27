import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { estimateTokens } from '../../src/model/estimate-tokens.js';
import { countTokens } from '../../src/report/count-tokens.js';

const outputs = readdirSync('fixtures', { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('output.txt'))
  .map((path) => readFileSync(`fixtures/${path}`));
const ratio = (all: Buffer[]) =>
  all.reduce((total, bytes) => total + estimateTokens(bytes), 0) /
  all.reduce((total, bytes) => total + countTokens(bytes.toString()), 0);

test('is within 10% of the tokenizer over the fixtures', () => {
  expect(Math.abs(ratio(outputs) - 1)).toBeLessThan(0.1);
});

test('samples a large output evenly', () => {
  const mixed = Buffer.from('1234 5678\n'.repeat(20_000) + 'the quick brown fox\n'.repeat(10_000));
  expect(Math.abs(ratio([mixed]) - 1)).toBeLessThan(0.1);
});

test('counts nothing as nothing', () => {
  expect(estimateTokens(Buffer.alloc(0))).toBe(0);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut } from '../../src/deliver/layout.js';
import { render } from '../../src/deliver/render.js';
import { plainBlock } from '../../src/readers/blocks.js';
import { select } from '../../src/select/select.js';
import { withSlivers } from '../../src/select/slivers.js';
import { splitLines } from '../../src/unwrap/lines.js';

const BUDGET = 2000;
const linesOf = (count) =>
  splitLines(Buffer.from(Array.from({ length: count }, (_, at) => `${`line ${at}`.padEnd(49, '.')}\n`).join('')));
const choose = (lines, blocks, limits = {}) =>
  select(lines, [{ type: 'test', budget: 'failure', blocks }], {
    budgets: { failure: BUDGET },
    allows: () => true,
    ...limits,
  });
const formsOf = (choices) => choices.map(({ form }) => form?.name);
const sizeOf = (choices) => choices.flatMap(({ form }) => form?.rows ?? []).length * 50;

/** Blocks of ten lines of 50 characters, with forms of one, four and ten lines. */
function failures(lines, [line, core, whole]) {
  return Array.from({ length: lines.length / 10 }, (_, at) => {
    const own = lines.slice(at * 10, at * 10 + 10);
    const forms = [
      { name: 'whole', tier: whole, rows: own },
      { name: 'core', tier: core, rows: own.slice(0, 4) },
      { name: 'line', tier: line, rows: own.slice(0, 1) },
    ];
    return { kind: 'failure', lines: own, reason: '', forms };
  });
}

test('every block gets its core before any gets more', () => {
  const lines = linesOf(60);
  const forms = formsOf(choose(lines, failures(lines, ['may', 'may', 'may'])));
  expect(forms).toEqual(['whole', 'core', 'core', 'core', 'core', 'core']);
});

test.each([
  ['may', 0.7, 1],
  ['should', 1.5, 2],
  ['needed', 10, 10],
])('the tier %s fills from %d to %d budgets', (tier, least, most) => {
  const lines = linesOf(1000);
  const size = sizeOf(choose(lines, failures(lines, [tier, tier, 'routine']).slice(0, tier === 'needed' ? 100 : 25)));
  expect(size).toBeGreaterThanOrEqual(least * BUDGET * 0.8);
  expect(size).toBeLessThanOrEqual(most * BUDGET);
});

test("what is needed yields to the host's cap, and what must be shown does not", () => {
  const lines = linesOf(1000);
  expect(sizeOf(choose(lines, failures(lines, ['needed', 'may', 'may']), { cap: 3000 }))).toBeLessThan(3000);
  expect(sizeOf(choose(lines, failures(lines, ['must', 'may', 'may']), { cap: 3000 }))).toBe(5000);
});

test('with its mechanism switched off, a block is whole', () => {
  const lines = linesOf(200);
  const choices = choose(lines, failures(lines, ['may', 'may', 'routine']), { allows: () => false });
  expect(new Set(formsOf(choices))).toEqual(new Set(['whole']));
});

test('no block is shown without its heading, no mark stands for a sliver, and the marks count every hidden line', () => {
  const block = fc.record({
    size: fc.integer({ min: 1, max: 8 }),
    tier: fc.constantFrom('must', 'should', 'may', 'routine'),
  });
  const check = (sections) => {
    const lines = linesOf(sections.flat().reduce((sum, { size }) => sum + size, sections.length));
    const left = [...lines];
    const blocks = sections.flatMap((children) => {
      const heading = plainBlock('heading', left.splice(0, 1), 'routine', '');
      return [
        heading,
        ...children.map(({ size, tier }) => ({ ...plainBlock('row', left.splice(0, size), tier, ''), heading })),
      ];
    });
    const output = Buffer.from(lines.map(({ text }) => `${text}\n`).join(''));
    const choices = withSlivers(lines, choose(lines, blocks));
    const text = render(
      output,
      layOut(lines, choices, { output, firstLine: 1, foldsLanes: false, folded: [] }),
    ).toString();

    const isShown = ({ lines: [first] }) => text.includes(first.text);
    for (const one of blocks) if (one.heading && isShown(one)) expect(isShown(one.heading)).toBe(true);
    const gaps = [...text.matchAll(/^\[(\d+) lines? omitted/gm)].map(([, count]) => Number(count));
    expect(gaps.filter((count) => count < 4)).toEqual([]);
    expect(gaps.reduce((sum, count) => sum + count, text.match(/^line /gm)?.length ?? 0)).toBe(lines.length);
  };
  fc.assert(fc.property(fc.array(fc.array(block, { minLength: 1 }), { minLength: 1, maxLength: 20 }), check), {
    seed: 12,
    numRuns: 200,
  });
});

import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { openArchive } from '../../src/archive/archive.js';
import { charactersIn, linesIn, matchingLines } from '../../src/archive/excerpts.js';
import { recentRuns } from '../../src/archive/find.js';
import { startLiveOutput } from '../../src/archive/live.js';
import { recall } from '../../src/archive/recall.js';
import { createSandbox } from '../support/sandbox.js';

function archive(maxBytes = 1e6) {
  const { env, cwd, state } = createSandbox();
  const store = openArchive({ env, cwd, bounds: { maxDays: 7, maxBytes, maxOutputBytes: 1e6 } });
  const folder = join(state, 'archive-v1');
  return {
    place: { env, cwd },
    files: () => readdirSync(folder).map((name) => join(folder, name)),
    save: (text) => store.save({ output: Buffer.from(text), omitted: [], shownBytes: 1, command: 'x' }),
  };
}

describe('the bounds', () => {
  it('remove the oldest outputs to stay within the size', () => {
    const { save, files, place } = archive(50_000);
    const ids = Array.from({ length: 30 }, (_, at) => {
      const id = save(`${at}`.padEnd(9000));
      expect(files().reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThanOrEqual(50_000);
      return id;
    });
    expect(recall(ids.at(-1), place).bytes).toHaveLength(9000);
    expect(() => recall(ids[0], place)).toThrow('expired');
    expect(save('x'.repeat(50_001))).toBeUndefined();
  });
});

it('keeps a record for each save of one text', () => {
  const { save, place } = archive();
  for (let count = 0; count < 50; count++) save('same');
  expect(recentRuns(99, place)).toHaveLength(50);
});

it('answers a live id under that id, which is what the statistics hold', () => {
  const { env, cwd } = createSandbox();
  const live = startLiveOutput({ env, cwd, bounds: { maxDays: 7, maxBytes: 1e6, maxOutputBytes: 1e6 } });
  const finalId = live.finish({ output: Buffer.from('all'), omitted: [], shownBytes: 1, command: 'x' });
  expect([live.id, finalId].map((id) => recall(id, { env, cwd }).id)).toEqual([live.id, finalId]);
});

describe('excerpts', () => {
  const text = fc
    .array(fc.constantFrom('a', '\n', '\r\n', '語', '😀'), { maxLength: 30 })
    .map((parts) => parts.join(''));

  it('agree with slicing the decoded text', () => {
    const property = fc.property(text, fc.nat(9), fc.nat(9), (whole, skip, count) => {
      const [bytes, lines] = [Buffer.from(whole), whole.match(/[^\n]*\n|[^\n]+/g) ?? []];
      const ranges = [
        [skip + 1, skip + 1 + count],
        [skip + count + 3, Infinity],
      ];
      const chosen = lines.map((line, at) => [at + 1, line]).filter(([n]) => ranges.some(([a, b]) => n >= a && n <= b));
      expect(linesIn(bytes, ranges).toString()).toBe(chosen.map(([, line]) => line).join(''));
      const matches = chosen.filter(([, line]) => /a\r?\n?$/.test(line)).map((pair) => pair.join(':'));
      expect(matchingLines(bytes, ranges, /a$/).toString()).toBe(matches.join(''));
      expect(charactersIn(bytes, skip, skip + count).toString()).toBe([...whole].slice(skip, skip + count).join(''));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

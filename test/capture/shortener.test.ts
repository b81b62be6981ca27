import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { recall } from '../../src/archive/recall.js';
import { callbackOutlet } from '../../src/capture/outlet.js';
import { shortener } from '../../src/capture/shortener.js';
import { DEFAULT_SETTINGS } from '../../src/settings/settings.js';
import { liveSurroundings } from '../../src/surroundings.js';
import { seq } from '../support/repository.js';
import { createSandbox } from '../support/sandbox.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function server({ env }, bounds = DEFAULT_SETTINGS.archive) {
  const shown = [];
  const consumer = shortener(
    callbackOutlet((bytes) => shown.push(bytes)),
    {
      call: { kind: 'shell', command: 'serve' },
      surroundings: liveSurroundings({ env }),
      archive: { env, bounds },
      pace: 'live',
      note: () => {},
    },
  );
  return { consumer, shown: () => Buffer.concat(shown).toString() };
}

it('shows the whole lines of a stream that never pauses after 15 seconds', () => {
  const { consumer, shown } = server(createSandbox());
  for (let second = 1; second <= 15; second++) {
    expect(shown()).toBe('');
    consumer.push(Buffer.from(`${second}\nat `));
    vi.advanceTimersByTime(1000);
  }
  expect(shown()).toMatch(/^1\nat 2\n.*at 15\n$/s);
});

it('accounts for every byte wherever the pauses and the size limit fall', () => {
  const box = createSandbox();
  const text = seq(15_000);
  const cuts = fc.uniqueArray(fc.nat(text.length), { maxLength: 4 });
  const property = fc.property(cuts, fc.constantFrom(50_000, 1e6), (offsets, maxOutputBytes) => {
    const { consumer, shown } = server(box, { ...DEFAULT_SETTINGS.archive, maxOutputBytes });
    const edges = [0, ...offsets.sort((a, b) => a - b), text.length];
    for (const [at, end] of edges.slice(1).entries()) {
      vi.advanceTimersByTime(2000);
      consumer.push(Buffer.from(text.slice(edges[at], end)));
    }
    consumer.end({ status: 0 }, 0);
    const id = / recall (\w+)\]/.exec(shown())?.[1];
    const lines = (first, last) => recall(id, { env: box.env, lines: [Number(first), Number(last)] }).bytes.toString();
    const expanded = shown()
      .replace(/^\[\d+ (?:similar )?lines omitted: (?:lines )?(\d+)-(\d+)\]\n/gm, (_, first, last) =>
        lines(first, last),
      )
      .replace(/^\[rclm.*\n/gm, '');
    return expanded === text;
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

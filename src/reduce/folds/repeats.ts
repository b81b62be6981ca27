// Repeated lines and blocks, with counts.

import { counted, mark } from '../../deliver/marks.js';
import { type Line, replace, runsOf, splitLines } from '../lines.js';
import type { Job } from '../span.js';

const MIN_SAVED_SIZE = 100;
/** The block's first line stays, and must be one by which the reader can find the original. */
const TELLING = /\w.{10}/;
/** Without such a line, only a short block that repeats in place is looked for, which keeps the search linear. */
const MAX_BLIND_PERIOD = 20;
const MIN_BLOCK_LINES = 3;
const MIN_BLOCK_SIZE = 160;

export function foldRepeated(lines: readonly Line[], { allows, call }: Job): void {
  if (allows('padding')) foldBlankLines(lines);
  if (allows('repeated-lines')) foldRepeats(lines, call.continues ? splitLines(call.continues.earlier) : []);
}

/** `earlier` holds lines that the agent was shown just before these. Without it, only repeats in place are folded. */
export function foldRepeats(lines: readonly Line[], earlier?: readonly Line[]): void {
  const all = [...(earlier ?? []), ...lines.filter((line) => line.state !== 'merged')];
  // An omitted line only repeats an omitted one, and nothing repeats the unread lines of a skimmed output.
  const texts = all.map((line, at) => (line.state === 'shown' ? line.text : line.unread ? at : `\n${line.text}`));
  const lastSeen = new Map<string | number, number>();
  for (let at = 0; at < all.length; ) {
    const text = texts[at] as string | number;
    const source = lastSeen.get(text);
    lastSeen.set(text, at);
    at +=
      (source !== undefined &&
        at >= (earlier?.length ?? 0) &&
        all[at]?.state === 'shown' &&
        foldFrom(all, texts, source, at, earlier !== undefined)) ||
      1;
  }
}

/** Folds the lines from `at` that repeat those from `source`, and returns how many it covered. */
function foldFrom(
  lines: readonly Line[],
  texts: readonly (string | number)[],
  source: number,
  at: number,
  anywhere: boolean,
): number {
  const period = at - source;
  const isTelling = anywhere && TELLING.test(String(texts[at]));
  if (!isTelling && period > MAX_BLIND_PERIOD) return 0;
  let length = 0;
  let size = 0;
  while (at + length < lines.length && texts[source + length] === texts[at + length]) {
    size += String(texts[at + length++]).length + 1;
  }
  const repeatsInPlace = length >= period && (period === 1 || length >= 2 * period);
  if (repeatsInPlace ? size < MIN_SAVED_SIZE : length < MIN_BLOCK_LINES || size < MIN_BLOCK_SIZE || !isTelling)
    return 0;

  const times = Math.floor(length / period);
  const covered = repeatsInPlace ? times * period : Math.min(length, period);
  const copy = lines.slice(at, at + covered);
  const [first] = copy as [Line];
  const text = repeatsInPlace
    ? mark(`${period === 1 ? 'the line' : `the ${period} lines`} above ${counted(times, 'more time')}`)
    : `${first.text}\n${mark(`${counted(covered - 1, 'more line')}, same as above`)}`;
  // Their originals are what must stay.
  for (const line of copy) line.pinned = false;
  replace(
    copy,
    text,
    'repeated-lines',
    copy.some((line) => line.state === 'omitted'),
  );
  const originals = lines.slice(source, source + Math.min(covered, period));
  first.needs = originals.some((line) => line.state === 'merged')
    ? [...originals, ...speakersOf(lines, source)]
    : originals;
  return covered;
}

/** The shown line that speaks for the merged line at `at`. */
function speakersOf(lines: readonly Line[], at: number): Line[] {
  let speaker = at;
  while (speaker > 0 && lines[speaker]?.state === 'merged') speaker--;
  return lines.slice(speaker, speaker + 1);
}

/** Runs of blank lines become one. */
function foldBlankLines(lines: readonly Line[]): void {
  for (const run of runsOf(lines, (line) => line.state === 'shown' && line.text.trim() === '')) {
    if (run.length > 2) replace(run, '', 'padding');
  }
}

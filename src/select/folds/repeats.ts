// Repeated lines and blocks, with true counts.
import { counted, mark } from '../../deliver/marks.js';
import type { Line } from '../../model/line.js';
import { type Entry, firstLineOf, follows, joined } from './entry.js';

/** Below these sizes a mark saves too little to be worth reading. */
const MIN_IN_PLACE_SIZE = 100;
const MIN_DISTANT = { lines: 4, size: 240 };
/** A distant block is named by its first line, which must be one that the reader can find again. */
const TELLING = /\w.{10}/;
/** Without such a line only short blocks are looked for, which keeps the search linear. */
const MAX_BLIND_PERIOD = 20;

/** `earlier` was shown just before. Unless `distant`, only what repeats in place is folded. */
export function foldRepeats(fresh: readonly Entry[], earlier: readonly Line[], distant: boolean): Entry[] {
  const entries = [...earlier.map((line) => ({ text: line.text, lines: [line], mechanism: undefined })), ...fresh];
  const result: Entry[] = [];
  const lastShownAt = new Map<string, number>();
  for (let at = 0; at < entries.length; ) {
    const entry = entries[at] as Entry;
    const source = lastShownAt.get(entry.text);
    const fold = at >= earlier.length && source !== undefined ? foldFrom(entries, source, at, distant) : undefined;
    if (!fold || fold.text.startsWith(`${entry.text}\n`)) lastShownAt.set(entry.text, at);
    if (at >= earlier.length) result.push(fold ?? entry);
    at += fold?.lines.length ?? 1;
  }
  return result;
}

function foldFrom(entries: readonly Entry[], source: number, at: number, distant: boolean): Entry | undefined {
  const { text } = entries[at] as Entry;
  const period = at - source;
  const mayBeDistant = distant && TELLING.test(text);
  if (!mayBeDistant && period > MAX_BLIND_PERIOD) return undefined;

  const length = sharedLength(entries, source, at);
  const times = Math.floor(length / period);
  const isInPlace = follows(entries[at], entries[at - 1]) && times >= (period === 1 ? 1 : 2);
  const copy = entries.slice(at, at + (isInPlace ? times * period : Math.min(length, period)));
  const size = copy.reduce((sum, entry) => sum + entry.text.length + 1, 0);
  if (isInPlace) {
    const what = period === 1 ? 'the line' : `the ${period} lines`;
    if (size < MIN_IN_PLACE_SIZE) return undefined;
    return joined(copy, mark(`${what} above ${counted(times, 'more time')}`), 'repeated-lines');
  }
  if (!mayBeDistant || copy.length < MIN_DISTANT.lines || size - text.length < MIN_DISTANT.size) return undefined;
  const from = firstLineOf(entries[source] as Entry).number + 1;
  const rest = mark(`${copy.length - 1} more lines, same as lines ${from}-${from + copy.length - 2} above`);
  return joined(copy, `${text}\n${rest}`, 'repeated-lines');
}

/** How many entries from `at` on repeat those from `source` on, with no gap in either. */
function sharedLength(entries: readonly Entry[], source: number, at: number): number {
  // Rows that carriage returns parted are several lines to the reader, so a count of entries would be false.
  const isOneLine = (from: number): boolean => !entries[from]?.text.includes('\n');
  if (!isOneLine(at)) return 0;
  if (firstLineOf(entries[source] as Entry).lane !== firstLineOf(entries[at] as Entry).lane) return 0;
  let length = 1;
  const goesOn = (from: number): boolean =>
    follows(entries[from + length], entries[from + length - 1]) && isOneLine(from + length);
  while (entries[source + length]?.text === entries[at + length]?.text && goesOn(source) && goesOn(at)) length++;
  return length;
}

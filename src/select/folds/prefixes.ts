// What neighbouring lines share is said once, with `…` where they differ. The rest of each line is indented below it:
//
//   tests/test_cart.py::… PASSED
//    test_adds
//    test_removes
import { mark } from '../../deliver/marks.js';
import type { Line } from '../../model/line.js';
import { type Entry, firstLineOf, follows, joined } from './entry.js';

const MIN_RUN = 3;
const MIN_PREFIX_LENGTH = 4;
const MIN_SAVED_SIZE = 24;
const HOLE = '…';
/** A prefix ends with a word, a part of a path or a date. Further spaces are the line's own indentation. */
const UP_TO_A_BOUNDARY = /^.*(?:\S[ \t]|::|\/|\d\dT(?=[\d:.]*$))/;
const DATE = /^\W?(?:\d{4}[-/]\d\d[-/]\d\d|[A-Z][a-z]{2} [ \d]\d)[T ](?=\d\d:)/;
const LAST_WORDS = /(?: [^\s\d]+){1,3}$/;

function commonPrefix(a: string, b: string): string {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.slice(0, length);
}

export function foldPrefixes(entries: readonly Entry[], isRoutine: (line: Line) => boolean): Entry[] {
  const starts = entries.map((entry) => foldableStart(entry, isRoutine));
  const result: Entry[] = [];
  for (let at = 0; at < entries.length; ) {
    const prefix = sharedPrefix(starts.slice(at, at + MIN_RUN));
    let end = at + 1;
    while (prefix && starts[end]?.startsWith(prefix) && follows(entries[end], entries[end - 1])) end++;
    if (end - at < MIN_RUN || (end - at - 1) * prefix.length < MIN_SAVED_SIZE) {
      result.push(entries[at++] as Entry);
      continue;
    }
    const run = entries.slice(at, end);
    const isAllFoldable = run.every(({ text }, index) => text === starts[at + index]);
    const rests = run.map(({ text }) => text.slice(prefix.length));
    const ending = isAllFoldable ? sharedEnding(rests) : '';
    // An indented line that comes next would read as one more of the run.
    const extent = entries[end]?.text.startsWith(' ') ? ` ${mark(`next ${run.length} lines`)}` : '';
    const rows = rests.map((rest) => `\n ${rest.slice(0, rest.length - ending.length)}`);
    result.push(joined(run, `${prefix}${HOLE}${ending}${extent}${rows.join('')}`, 'prefixes'));
    at = end;
  }
  return result;
}

function foldableStart(entry: Entry, isRoutine: (line: Line) => boolean): string {
  if (entry.lines.length > 1 || entry.mechanism === 'repeated-lines' || entry.text.includes('\n')) return '';
  return isRoutine(firstLineOf(entry)) ? entry.text : (DATE.exec(entry.text)?.[0] ?? '');
}

function sharedPrefix(starts: readonly string[]): string {
  const [shared = ''] = starts.reduce(commonPrefix).split(HOLE);
  const prefix = UP_TO_A_BOUNDARY.exec(shared)?.[0] ?? '';
  return prefix.trim().length >= MIN_PREFIX_LENGTH ? prefix : '';
}

/** The last words that all the texts share. */
function sharedEnding(texts: readonly string[]): string {
  let ending = LAST_WORDS.exec((texts[0] as string).slice(-40))?.[0] ?? '';
  const isShared = (): boolean => texts.every((text) => text.endsWith(ending) && text !== ending);
  while (ending && !isShared()) ending = ending.replace(/^ \S+/, '');
  return ending;
}

// Writes a file's hits under its path.
import { counted, mark } from '../../deliver/marks.js';
import type { Rewrite, Row } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { folded, rowOf, shortened } from '../blocks.js';
import { sampleRow } from '../samples.js';
import type { ShownHit } from './files.js';

/** Where a file's hits stand. */
export interface Frame {
  /** Its path, without a folder that was said before. Empty for none. */
  label: string;
  /** What names it when no hit is shown. The label may be only its folder, where each hit has the file's name. */
  name: string;
  first: Line;
  last: Line;
  /** A numbered line follows that is not this file's, and would be read as one of its hits. */
  needsEnd: boolean;
}

/** Past this many line numbers, nobody would look them up one by one. */
const MAX_LISTED = 100;

/** The `hidden` hits are in the order of the output. */
export function fileRows(frame: Frame, shown: readonly ShownHit[], hidden: readonly ShownHit[]): Row[] {
  const { label, first, last } = frame;
  const [only] = shown;
  if (!only) return [nameRow(frame, hidden, true)];
  const more = hidden.length > 0 ? [{ ...hiddenRow('', hidden, 'more hit', true), after: last }] : [];
  if (label === '') return [...shown.map((hit) => hitRow(hit, '')), ...more];
  if (shown.length === 1 && more.length === 0) return [hitRow(only, label + separatorOf(only))];

  const heading = { ...folded([], label, 'prefixes'), before: first };
  const end = frame.needsEnd ? [{ ...folded([], mark(`end of ${label}`), 'prefixes'), after: last }] : [];
  // Names under a folder's heading are indented.
  const indent = label.endsWith('/') ? ' ' : '';
  return [heading, ...shown.map((hit) => hitRow(hit, indent)), ...more, ...end];
}

/** `src/a.ts [3 hits at 7 9 40]` */
export function nameRow({ name }: Frame, hits: readonly ShownHit[], withNumbers: boolean): Rewrite {
  return hiddenRow(name && `${name} `, hits, 'hit', withNumbers);
}

function hiddenRow(start: string, hits: readonly ShownHit[], noun: string, withNumbers: boolean): Rewrite {
  const matches = hits.filter(({ isContext }) => !isContext);
  const numbers = withNumbers ? numberList(matches) : '';
  const what = matches.length > 0 ? counted(matches.length, noun) : counted(hits.length, 'context line');
  const lines = hits.map(({ line }) => line);
  return sampleRow(lines, start + mark(numbers ? `${what} at ${numbers}` : what));
}

function hitRow({ line, text, shortenedBy }: ShownHit, start: string): Row {
  if (shortenedBy) return shortened([line], start + text, shortenedBy);
  return rowOf([line], start + text);
}

function separatorOf({ number, isContext, lane }: ShownHit): string {
  if (number === undefined) return lane ? '\t' : '';
  return isContext ? '-' : ':';
}

/** "3 7 12-15" */
function numberList(hits: readonly ShownHit[]): string {
  const numbers = hits.map(({ number }) => number).filter((number) => number !== undefined);
  const listed: string[] = [];
  let at = 0;
  for (; at < numbers.length && listed.length < MAX_LISTED; at++) {
    const first = numbers[at] as number;
    let last = first;
    while (numbers[at + 1] === last + 1) last = numbers[++at] as number;
    listed.push(last === first ? `${first}` : `${first}${last === first + 1 ? ' ' : '-'}${last}`);
  }
  return [...listed, ...(at < numbers.length ? ['…'] : [])].join(' ');
}

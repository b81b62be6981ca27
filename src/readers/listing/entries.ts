// The block that every kind of listing is made of: some entries, and ways to show fewer of them.
import { counted, mark } from '../../deliver/marks.js';
import type { Block, Form, Row } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { whole } from '../blocks.js';
import { byPlace, sampleRow, samplesOf } from '../samples.js';

export interface Entry {
  /** A folder's entry has the lines of all that is under it. */
  lines: readonly Line[];
  /** How many paths those lines list. */
  count: number;
  text: string;
}

export interface Group {
  kind: string;
  reason: string;
  heading?: Block;
  /** In order of preference. */
  entries: readonly Entry[];
  /** Lines that belong to no entry, such as a folder's heading. */
  ownLines?: readonly Line[];
  /** The rows that leave nothing out. */
  all: readonly Row[];
  /** What stands before a sample, such as `src/db/:`. */
  label: string;
  /** A line that says how to read the entries, for a sample that shows any. */
  note?: string;
  /** Whether a sample's entries share a line. */
  joins: boolean;
  /** How many of the first entries stay in any sample. */
  wanted?: number;
  /** What a mark adds about the entries that it hides. */
  about?(hidden: readonly Entry[]): string;
}

export function groupBlock(group: Group): Block {
  const { kind, reason, heading, entries, ownLines = [], all, wanted = 0 } = group;
  const lines = [...ownLines, ...entries.flatMap((entry) => entry.lines)].sort(byPlace);
  const samples: Form[] = samplesOf({
    items: entries,
    linesOf: (entry) => entry.lines,
    rowsOf: (shown, hidden) => [sampleRow(lines, sampleText(group, shown, hidden))],
    least: wanted,
    wanted,
  });
  const items = entries.flatMap((entry) => (entry.count === entry.lines.length ? entry.lines : []));
  const counts = items.length === pathsIn(entries) ? { noun: 'path', items } : undefined;
  return {
    kind,
    reason,
    heading,
    lines,
    counts,
    forms: [whole(all, samples.length > 0 ? 'may' : 'should'), ...samples],
  };
}

const pathsIn = (entries: readonly Entry[]): number => entries.reduce((total, { count }) => total + count, 0);

/** `src/db/: a.py b.py [36 more paths]`, or `src/db/: [38 paths]` */
function sampleText({ label, note, joins, about }: Group, shown: readonly Entry[], hidden: readonly Entry[]): string {
  const inOrder = shown.toSorted((a, b) => byPlace(a.lines[0] as Line, b.lines[0] as Line));
  const rest = mark(
    counted(pathsIn(hidden), shown.length > 0 ? 'more path' : 'path') + ((shown.length > 0 && about?.(hidden)) || ''),
  );
  const texts = [label, shown.length > 0 && note, ...inOrder.map(({ text }) => text), rest].filter(Boolean);
  return texts.join(joins || shown.length === 0 ? ' ' : '\n');
}

/** A name with a space in it would read as two, among names that share a line. */
export const quoted = (name: string): string => (/\s/.test(name) ? JSON.stringify(name) : name);

// Rows that say how large a file is: du, wc, a diffstat, and ls -l. They are listed to find the one that stands out.
import { mark } from '../../deliver/marks.js';
import { groupBy } from '../../group-by.js';
import type { Block } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { folded, rowOf } from '../blocks.js';
import { findOdd } from '../odd.js';
import { sharedFolder } from '../shared-folder.js';
import { type Entry, type Group, groupBlock } from './entries.js';
import { LONG_ROW, type PathRow, sizeOf } from './rows.js';

interface SizedEntry extends Entry {
  size: number;
  /** The cells in which it may be unlike the other rows. */
  cells: string[];
}

/** What stays of any such listing: its largest rows, its odd ones, and both its ends, since it may be sorted. */
const WANTED = { largest: 10, odd: 10, atEachEnd: 3 };
const MAX_RARITY = 0.1;
/** A value that fewer rows share costs less than the note about it. */
const MIN_USUAL = 4;
const LONG_CELLS = ['mode', 'owner', undefined, 'date'];

export function sizeBlocks(rows: readonly PathRow[]): Block[] {
  const isTotal = ({ path }: PathRow): boolean => path === 'total';
  const paths = rows.filter((row) => !isTotal(row)).map(({ path }) => path);
  const { folder, heading } = sharedFolder(paths, rows[0]?.line as Line);
  const entries = rows.map((row): SizedEntry => {
    const text = row.lead + (isTotal(row) ? row.path : row.path.slice(folder.length)) + row.trail;
    return { lines: [row.line], count: 1, text, size: row.size ?? 0, cells: [String(row.size)] };
  });
  const all = entries.map(({ lines, text }) => rowOf(lines, text));
  return [...(heading ? [heading] : []), sizedBlock(entries, 'largest', { all, heading })];
}

/** `ls -l`, with the usual mode, owner and date said once. */
export function longBlock(lines: readonly Line[], title: Block | undefined, dropsUsual: boolean): Block {
  const rows = lines.map(({ body }) => {
    const cells = LONG_ROW.exec(body)?.slice(1) ?? [];
    return cells.map((cell, column) => (column < LONG_CELLS.length ? cell.replace(/ +/g, ' ') : cell));
  });
  const usual = LONG_CELLS.map((name, column) => (name && dropsUsual ? usualValue(rows, column) : undefined));
  const entries = rows.map((cells, at): SizedEntry => {
    const text = cells.filter((cell, column) => cell !== usual[column]).join(' ');
    const [mode = '', owner = '', size = ''] = cells;
    return {
      lines: [lines[at] as Line],
      count: 1,
      text,
      size: sizeOf(`${size} `) ?? 0,
      cells: [mode.replace(/ .*/, ''), owner, size],
    };
  });
  const all = entries.map((entry) => folded(entry.lines, entry.text, 'padding'));

  const said = usual.flatMap((value, column) => (value === undefined ? [] : [`${LONG_CELLS[column]} ${value}`]));
  const note = said.length > 0 ? mark(`where not shown: ${said.join(', ')}`) : undefined;
  const noteRows = note ? [{ ...folded([], note, 'padding'), before: lines[0] }] : [];
  // Each of many folders gets its count before any gets rows.
  return sizedBlock(entries, 'first', {
    all: [...noteRows, ...all],
    note,
    ...(title && { heading: title, wanted: 0 }),
  });
}

function usualValue(rows: readonly string[][], column: number): string | undefined {
  const groups = [...groupBy(rows, (cells) => cells[column]).values()];
  const largest = groups.reduce((a, b) => (b.length > a.length ? b : a));
  return largest.length >= MIN_USUAL ? largest[0]?.[column] : undefined;
}

/** `then` says which rows come next after those that always stay. */
function sizedBlock(
  entries: readonly SizedEntry[],
  then: 'largest' | 'first',
  own: Partial<Group> & Pick<Group, 'all'>,
): Block {
  const bySize = entries.toSorted((a, b) => b.size - a.size);
  const odd = findOdd(entries.map(({ cells }) => cells)).filter(({ rarity, nth }) => rarity <= MAX_RARITY && nth === 0);
  const wanted = new Set([
    ...bySize.slice(0, WANTED.largest),
    ...odd.slice(0, WANTED.odd).map(({ at }) => entries[at] as SizedEntry),
    ...entries.slice(0, WANTED.atEachEnd),
    ...entries.slice(-WANTED.atEachEnd),
  ]);
  return groupBlock({
    kind: 'sizes',
    reason: 'the largest rows, the odd ones and both ends come first',
    entries: [...new Set([...wanted, ...(then === 'largest' ? bySize : entries)])],
    wanted: wanted.size,
    label: '',
    joins: false,
    about: (hidden) =>
      `, of which the largest is: ${(hidden as SizedEntry[]).reduce((a, b) => (b.size > a.size ? b : a)).text.trim()}`,
    ...own,
  });
}

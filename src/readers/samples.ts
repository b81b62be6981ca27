import type { Form, Rewrite, Row } from '../model/block.js';
import type { Line } from '../model/line.js';
import { isSliver, SLIVER } from '../select/sliver.js';
import { shortened } from './blocks.js';

/** Each sample is this much larger than the last, so that the one that fits leaves little of the budget unused. */
const GROWTH = 1.2;

export interface Sampling<Item> {
  /** In order of preference. */
  items: readonly Item[];
  linesOf(item: Item): readonly Line[];
  /** The rows that show the first items, with a mark for the others. */
  rowsOf(shown: readonly Item[], hidden: readonly Item[]): Row[];
  /** The size of the smallest sample. */
  least: number;
  /** Samples up to this size are `should`, and larger ones `may`. */
  wanted?: number;
}

export type Sample = Form & { count: number };

/** Forms that show fewer and fewer of a block's items, from the largest down. None hides a mere sliver. */
export function samplesOf<Item>({ items, linesOf, rowsOf, least, wanted = -1 }: Sampling<Item>): Sample[] {
  const forms: Sample[] = [];
  for (let size = least; size < items.length; size = Math.max(size + 1, Math.floor(size * GROWTH))) {
    if (isSliver(items.slice(size, size + SLIVER.lines).flatMap(linesOf))) break;
    const count = size;
    let rows: Row[] | undefined;
    forms.push({
      name: `${count} of ${items.length}`,
      count,
      tier: count <= wanted ? 'should' : 'may',
      get rows() {
        rows ??= rowsOf(items.slice(0, count), items.slice(count));
        return rows;
      },
    });
  }
  return forms.reverse();
}

export const byPlace = (a: Line, b: Line): number => a.index - b.index;

/** Stands for the lines that a sample leaves out, and may hold the sample too. */
export function sampleRow(lines: readonly Line[], text: string): Rewrite {
  return { ...shortened(lines, text, 'ranking'), amongShown: true };
}

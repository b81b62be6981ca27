// Tracks which lines are spoken for, to know what the gaps between them will cost.
import { isRewrite, type Row } from '../model/block.js';
import type { Line } from '../model/line.js';
import { SLIVER } from './sliver.js';

/** About the length of `[120 lines omitted: 14-133]`. */
const MARK_SIZE = 32;

/** The lines whose place a row takes. Those that a mark stands for from afar join the gaps around them. */
export function linesInPlace(row: Row): readonly Line[] {
  if (!isRewrite(row)) return [row];
  if (!row.lossy || row.amongShown) return row.lines;
  if (row.after) return [];
  const first = row.lines[0]?.index ?? 0;
  const apart = row.lines.findIndex(({ index }, at) => index !== first + at);
  return apart < 0 ? row.lines : row.lines.slice(0, apart);
}

export class Coverage {
  private readonly covered: Uint8Array;

  constructor(private readonly lines: readonly Line[]) {
    this.covered = new Uint8Array(lines.length);
  }

  /** Covers or uncovers a line, and returns how much that adds to the size of the gaps. */
  set({ index }: Line, isCovered: boolean): number {
    if (this.covered[index] === Number(isCovered)) return 0;
    const before = this.gapsAround(index);
    this.covered[index] = Number(isCovered);
    return this.gapsAround(index) - before;
  }

  private gapsAround(index: number): number {
    if (this.covered[index] === 0) return this.sizeOfGap(index, index - 1);
    return this.sizeOfGap(index + 1, -1) + this.sizeOfGap(-1, index - 1);
  }

  /** The gap that reaches down from `below` and up from `above` takes a mark, or its own text if it is a sliver. */
  private sizeOfGap(below: number, above: number): number {
    let [written, characters] = [0, 0];
    for (let step = 1, at = below; step >= -1; step -= 2, at = above) {
      for (; this.covered[at] === 0; at += step) {
        const { text, body } = this.lines[at] as Line;
        if (body !== '') written++;
        characters += text.length + 1;
        if (written >= SLIVER.lines || characters >= SLIVER.characters) return MARK_SIZE;
      }
    }
    return characters;
  }
}

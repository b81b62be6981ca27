// Short ways to build the blocks and rows that most readers need.
import type { Block, Form, Rewrite, Row, Tier } from '../model/block.js';
import type { Line } from '../model/line.js';
import type { Mechanism } from '../model/mechanisms.js';

export const whole = (rows: readonly Row[], tier: Tier): Form => ({ name: 'whole', tier, rows });

/** A block that is shown as it is, or not at all. */
export function plainBlock(kind: string, lines: readonly Line[], tier: Tier, reason: string): Block {
  return { kind, lines, reason, forms: [whole(lines, tier)] };
}

/** Says what `lines` say in fewer words, and leaves no information out. */
export function folded(lines: readonly Line[], text: string, mechanism: Mechanism): Rewrite {
  return { lines, text, mechanism, lossy: false };
}

/** `lines` with what they share said once, or the line itself where that changes nothing. */
export function rowOf(lines: readonly Line[], text: string): Row {
  return lines.length === 1 && lines[0]?.text === text ? lines[0] : folded(lines, text, 'prefixes');
}

/** Stands for `lines`, and leaves some of what they say out. */
export function shortened(lines: readonly Line[], text: string, mechanism: Mechanism): Rewrite {
  return { lines, text, mechanism, lossy: true };
}

// Turns many records of one kind (rows, log entries, JSON lines) into blocks: one for each record that is picked, and
// one for each stretch of the others.

import { counted, mark } from '../deliver/marks.js';
import type { Block, Row, Tier } from '../model/block.js';
import type { Line } from '../model/line.js';
import type { Mechanism } from '../model/mechanisms.js';
import { isSliver } from '../select/sliver.js';
import { shortened, whole } from './blocks.js';
import { isRare, type Odd } from './odd.js';

export interface Item {
  readonly lines: readonly Line[];
  /** How it is shown. Default: as its lines. */
  readonly rows?: readonly Row[];
  /** What the agent would call it in its next command. */
  readonly name?: string;
}

export interface Verdict {
  readonly tier: Tier;
  readonly reason: string;
}

export interface ItemKind {
  /** Singular: "row". Undefined where a record cannot be told from a line, so that only lines can be counted. */
  readonly noun?: string;
  readonly heading?: Block;
  readonly mechanism?: Mechanism;
}

/** So many different oddities may stretch a budget. Past the second number, being odd is usual. */
const ODD_PAST_BUDGET = 12;
const MAX_ODDITIES = 24;
const MAX_ODD_REPEATS = 30;
/** A stretch is small enough to fill a budget closely, and large enough to be worth a mark. */
const STRETCH_SIZE = 500;

/** The records that are wanted more than the rest, in order of preference. A record's first verdict stands. */
export class Picks {
  readonly verdicts = new Map<number, Verdict>();

  constructor(private readonly count: number) {}

  add(at: number, tier: Tier, reason: string): this {
    if (at >= 0 && at < this.count && !this.verdicts.has(at)) this.verdicts.set(at, { tier, reason });
    return this;
  }

  odd(odd: readonly Odd[]): this {
    const firsts = odd.filter(({ nth }) => nth === 0).slice(0, MAX_ODDITIES);
    const repeats = odd.filter(({ nth }) => nth > 0).slice(0, MAX_ODD_REPEATS);
    for (const [rank, one] of [...firsts, ...repeats].entries())
      this.add(one.at, isRare(one) && one.nth === 0 && rank < ODD_PAST_BUDGET ? 'should' : 'may', one.reason);
    return this;
  }

  ends(first: number, last: number, tier: Tier): this {
    for (let at = 0; at < Math.max(first, last); at++) {
      if (at < first) this.add(at, tier, 'it is among the first');
      if (at < last) this.add(this.count - 1 - at, tier, 'it is among the last');
    }
    return this;
  }
}

export function itemBlock(items: readonly Item[], { tier, reason }: Verdict, kind: ItemKind): Block {
  const { noun, heading, mechanism } = kind;
  const lines = items.flatMap((item) => item.lines);
  const rows = items.flatMap((item): readonly Row[] => item.rows ?? item.lines);
  const counts = noun ? { noun, items: items.map((item) => item.lines[0] as Line) } : undefined;
  const names = items.flatMap(({ name }) => name ?? []);
  const areNamed = noun && names.length === items.length && !isSliver(lines);
  const text = areNamed ? mark(`${counted(names.length, noun)} omitted, named: ${names.join(' ')}`) : undefined;
  const shorter = text ? [{ name: 'names', tier: 'should' as const, rows: [shortened(lines, text, 'ranking')] }] : [];
  return { kind: noun ?? 'text', lines, heading, reason, forms: [whole(rows, tier), ...shorter], mechanism, counts };
}

/** The picked records, and then the others from the first on. */
export function itemBlocks(items: readonly Item[], picks: Picks, others: Verdict, kind: ItemKind): Block[] {
  const blocks = [...picks.verdicts].map(([at, verdict]) =>
    itemBlock([{ ...(items[at] as Item), name: undefined }], verdict, kind),
  );
  let stretch: Item[] = [];
  let size = 0;
  for (const [at, item] of items.entries()) {
    const isPicked = picks.verdicts.has(at);
    if (!isPicked) {
      stretch.push(item);
      for (const { text } of item.rows ?? item.lines) size += text.length + 1;
    }
    const isFull = others.tier !== 'routine' && size >= STRETCH_SIZE;
    if (stretch.length === 0 || !(isPicked || isFull || at === items.length - 1)) continue;
    blocks.push(itemBlock(stretch, others, kind));
    stretch = [];
    size = 0;
  }
  return blocks;
}

// The one place that spends budgets. It goes tier by tier, and within a tier it gives every block one more form
// before any block gets two: breadth comes before depth.
import { groupBy } from '../group-by.js';
import type { Block, BudgetName, Choice, Form, Reading, Row, Tier } from '../model/block.js';
import type { Line } from '../model/line.js';
import { type Budgets, limitOf, NOTE_SIZE, wholeLimitOf } from './budgets.js';
import { Coverage, linesInPlace } from './coverage.js';
import { type Allows, allowedForms, allowedRows, sizeOf } from './forms.js';

export interface Limits {
  budgets: Budgets;
  /** The most characters that the host shows without cutting. */
  cap?: number;
  allows: Allows;
}

/** A block while it is being decided. */
interface Slot {
  readonly type: string;
  readonly block: Block;
  readonly budget: BudgetName;
  /** From the smallest up. */
  readonly forms: readonly Form[];
  /** Which of them is chosen so far, or -1. */
  chosen: number;
  rows: readonly Row[];
}

/** After a form that does not fit, a round goes on only if that form was above this share of the limit. */
const UNUSUALLY_DEAR = 1 / 8;
/** In budgets. That of a search names about 400 files. */
const MAX_ALLOWANCE = 1;
/** Marks turn out a little longer than they are reckoned, and a host counts its own frame too. */
const CAP_SHARE = 0.95;

export function select(lines: readonly Line[], readings: readonly Reading[], limits: Limits): Choice[] {
  const slots = inOrderOfPreference(readings, limits.allows);
  const selection = new Selection(lines, slots, limits);
  for (const { budget, allowance = 0 } of readings) selection.allow(budget, allowance);
  selection.serve('must', slots);
  selection.serve('needed', slots);
  const open = slots.filter((slot) => nextTier(slot) === 'should' || nextTier(slot) === 'may');
  const pools = [...groupBy(open, ({ budget }) => budget).values()];
  const tight = pools.filter((pool) => !selection.serveAllIfItFits(pool));
  for (const pool of tight) selection.nameAllIfTheyFit(pool);
  for (const tier of ['should', 'may'] as const) for (const pool of tight) selection.serve(tier, pool);
  return slots.map(({ type, block, forms, chosen, rows }) => {
    const form = forms[chosen];
    return { type, block, form: form && { name: form.name, tier: form.tier, mechanism: form.mechanism, rows } };
  });
}

const nextTier = ({ forms, chosen }: Slot): Tier => forms[chosen + 1]?.tier ?? 'routine';

/** Sections that share a budget take turns, so that the first does not use it up. */
function inOrderOfPreference(readings: readonly Reading[], allows: Allows): Slot[] {
  const turns: Slot[][] = [];
  for (const { type, blocks, budget } of readings) {
    for (const [turn, block] of blocks.entries()) {
      turns[turn] ??= [];
      const forms = allowedForms(block, allows);
      turns[turn].push({ type, block, budget: block.budget ?? budget, forms, chosen: -1, rows: [] });
    }
  }
  return turns.flat();
}

class Selection {
  private readonly coverage: Coverage;
  private readonly slotOf: Map<Block, Slot>;
  /** Characters spent from each budget. */
  private readonly spent = new Map<BudgetName, number>();
  private total = 0;
  private room = Number.POSITIVE_INFINITY;

  constructor(
    lines: readonly Line[],
    slots: readonly Slot[],
    private readonly limits: Limits,
  ) {
    this.coverage = new Coverage(lines);
    this.slotOf = new Map(slots.map((slot) => [slot.block, slot]));
  }

  /** A budget grows by its readings' allowances, up to a bound. */
  allow(budget: BudgetName, allowance: number): void {
    const most = this.limits.budgets[budget] * MAX_ALLOWANCE;
    this.spent.set(budget, Math.max(-most, (this.spent.get(budget) ?? 0) - allowance));
  }

  serve(tier: Tier, slots: readonly Slot[]): void {
    let waiting = slots.filter((slot) => nextTier(slot) === tier);
    while (waiting.length > 0) waiting = this.round(tier, waiting);
    if (tier === 'must') this.room = this.roomUnderCap();
  }

  /** What is within its budget needs no choosing. */
  serveAllIfItFits(pool: readonly Slot[]): boolean {
    const { budget } = pool[0] as Slot;
    const limit = wholeLimitOf(budget, this.limits.budgets);
    let size = 0;
    const wanted: [Slot, number][] = [];
    for (const slot of pool) {
      const largest = slot.forms.findLastIndex(({ tier }) => tier !== 'routine');
      size += sizeOf((slot.forms[largest] as Form).rows) - sizeOf(slot.rows);
      if (!this.fits(budget, size, limit)) return false;
      wanted.push([slot, largest]);
    }
    for (const [slot, largest] of wanted) this.tryForm(slot, largest, Number.POSITIVE_INFINITY);
    return true;
  }

  /**
   * Gives every block that `should` be shown its smallest form, all at once. Where the lines of two blocks alternate,
   * either alone would leave a gap at every other line.
   */
  nameAllIfTheyFit(pool: readonly Slot[]): void {
    const { budget } = pool[0] as Slot;
    const unnamed = pool.filter((slot) => slot.chosen < 0 && nextTier(slot) === 'should');
    const slots = new Set(unnamed.flatMap((slot) => [slot, ...this.missingHeadings(slot)]));
    let cost = 0;
    for (const slot of slots) cost += this.switchTo(slot, 0);
    if (this.fits(budget, cost, limitOf(budget, 'should', this.limits.budgets))) this.charge(budget, cost);
    else for (const slot of slots) this.switchTo(slot, -1);
  }

  /** Gives each slot its next form, and returns those that want another of this tier. */
  private round(tier: Tier, slots: readonly Slot[]): Slot[] {
    const wantMore: Slot[] = [];
    for (const slot of slots) {
      const limit = limitOf(slot.budget, tier, this.limits.budgets);
      // It may have been given this form already, as another block's heading.
      const refusedCost = nextTier(slot) === tier ? this.tryForm(slot, slot.chosen + 1, limit) : undefined;
      // Filling the last characters with whatever is short would scatter fragments over the output.
      if (refusedCost !== undefined && refusedCost < Math.min(limit, this.room) * UNUSUALLY_DEAR) return [];
      if (refusedCost === undefined && nextTier(slot) === tier) wantMore.push(slot);
    }
    return wantMore;
  }

  /** Takes the form, and the headings that it needs, if all that fits. Otherwise it returns what they would cost. */
  private tryForm(slot: Slot, form: number, limit: number): number | undefined {
    const before = slot.chosen;
    const headings = this.missingHeadings(slot);
    let cost = this.switchTo(slot, form);
    for (const heading of headings) cost += this.switchTo(heading, 0);
    if (cost > 0 && !this.fits(slot.budget, cost, limit)) {
      this.switchTo(slot, before);
      for (const heading of headings) this.switchTo(heading, -1);
      return cost;
    }
    this.charge(slot.budget, cost);
    return undefined;
  }

  private charge(budget: BudgetName, cost: number): void {
    this.total += cost;
    this.spent.set(budget, (this.spent.get(budget) ?? 0) + cost);
  }

  private fits(budget: BudgetName, cost: number, limit: number): boolean {
    return (this.spent.get(budget) ?? 0) + cost <= limit && this.total + cost <= this.room;
  }

  private missingHeadings({ block }: Slot): Slot[] {
    const heading = block.heading && this.slotOf.get(block.heading);
    return heading && heading.chosen < 0 ? [heading, ...this.missingHeadings(heading)] : [];
  }

  /** Returns how much the output grows. */
  private switchTo(slot: Slot, chosen: number): number {
    const form = slot.forms[chosen];
    const rows = form ? allowedRows(form, this.limits.allows) : [];
    slot.chosen = chosen;
    if (rows === slot.rows) return 0;
    const growth = sizeOf(rows) - sizeOf(slot.rows) + this.cover(slot.rows, false) + this.cover(rows, true);
    slot.rows = rows;
    return growth;
  }

  private cover(rows: readonly Row[], isCovered: boolean): number {
    let growth = 0;
    for (const row of rows) {
      for (const line of linesInPlace(row)) growth += this.coverage.set(line, isCovered);
    }
    return growth;
  }

  /** Where source alone is past the cap, the host cuts the output anyway, so nothing else is given up for it. */
  private roomUnderCap(): number {
    const room = (this.limits.cap ?? Number.POSITIVE_INFINITY) * CAP_SHARE - NOTE_SIZE;
    return this.total > room ? Number.POSITIVE_INFINITY : room;
  }
}

// What is usual at one place of a set of records. Memory is bounded, however many records there are.

/** A place with more different values than this holds names or ids, none of which is odd. */
const MAX_VALUES = 2000;
const MAX_SAMPLE = 512;
/** A number is far out when it lies this many spreads beyond the middle four fifths of its column. */
const FAR = 4;

/** How often each value comes. */
export class Tally {
  total = 0;
  /** Most places always hold the same word, and need no map. */
  private first = 0;
  private counts: Map<number, number> | undefined;
  private sharesByCount: Map<number, number> | undefined;

  add(value: number): void {
    this.total++;
    if (this.total === 1) this.first = value;
    if (!this.counts && value === this.first) return;
    this.counts ??= new Map([[this.first, this.total - 1]]);
    if (this.counts.size < MAX_VALUES) this.counts.set(value, (this.counts.get(value) ?? 0) + 1);
  }

  isAlways(value: number): boolean {
    return !this.counts && value === this.first;
  }

  get distinct(): number {
    return this.counts?.size ?? 1;
  }

  /**
   * The share of records whose value is as rare as this one, or rarer. One `FAILED` among 999 `ok` has 0.001.
   * In a column of ids each value comes once, so each has 1.
   */
  rarityOf(value: number): number {
    if (this.isAlways(value) || this.distinct >= MAX_VALUES) return 1;
    this.sharesByCount ??= sharesByCount([...(this.counts?.values() ?? [])], this.total);
    // A value that a sample missed is as rare as those that it met once.
    return this.sharesByCount.get(this.counts?.get(value) ?? 1) ?? 1 / (this.total + 1);
  }
}

function sharesByCount(counts: number[], total: number): Map<number, number> {
  const shares = new Map<number, number>();
  let sum = 0;
  for (const count of counts.sort((a, b) => a - b)) {
    sum += count;
    shares.set(count, sum / total);
  }
  return shares;
}

/** Where a column's numbers lie, from an even sample of them. */
export class Spread {
  total = 0;
  private sample: number[] = [];
  private stride = 1;
  private middle: { low: number; high: number } | undefined;

  add(value: number): void {
    if (this.total++ % this.stride !== 0 || this.sample.push(value) < MAX_SAMPLE) return;
    this.sample = this.sample.filter((_, at) => at % 2 === 0);
    this.stride *= 2;
  }

  /** How far out a number is. Over 1 is far. */
  distanceOf(value: number): number {
    this.middle ??= middleOf(this.sample);
    const { low, high } = this.middle;
    const beyond = Math.max(value - high, low - value);
    return beyond > 0 ? beyond / (FAR * (high - low) || 1) : 0;
  }
}

function middleOf(sample: readonly number[]): { low: number; high: number } {
  const sorted = Float64Array.from(sample).sort();
  const tenth = Math.ceil(sorted.length / 10);
  return { low: sorted[tenth] ?? 0, high: sorted[sorted.length - 1 - tenth] ?? 0 };
}

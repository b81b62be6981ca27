// The figures of `rclm stats`, as `--json` prints them.

import { fields, parseJson } from '../../hosts/transcripts/json.js';
import type { CallEntry, Day, Entry, TakeBackEntry } from '../../stats/journal.js';
import { addCounts, type Counts, Groups, share } from '../counts.js';

const NOTHING = {
  calls: 0,
  shaped: 0,
  baselineTokens: 0,
  savedTokens: 0,
  recalls: 0,
  rawReruns: 0,
  /** Shaped calls that were recalled or rerun, once or more. */
  takenBack: 0,
  takenBackTokens: 0,
};
type Counter = keyof typeof NOTHING;

export type Saving = Counts<Counter> & {
  netTokens: number;
  netPercent: number | null;
  takenBackPercent: number | null;
};
export type SavingRow = Saving & { name: string };

/** Observe mode's figures share no name with the real ones, so that nothing can add the two by mistake. */
export interface Projection {
  observedCalls: number;
  actualBaselineTokens: number;
  projectedOptimizedTokens: number;
  potentialSavedTokens: number;
}

export interface Stats {
  version: 1;
  tokensAreEstimated: true;
  since: string;
  total: Saving;
  byDay: SavingRow[];
  byHost: SavingRow[];
  byFamily: SavingRow[];
  byMechanism: SavingRow[];
  observe: Projection & { byFamily: (Projection & { name: string })[] };
  callsPerConversation: { mode: string; conversations: number; mean: number; median: number }[];
  damagedEntries: number;
  /** Days that reached the bound of their file. */
  fullDays: string[];
}

/** A run with the bypass is a rerun only this soon after the same line was shortened. */
const RERUN_SECONDS = 30 * 60;
/** How far back a report goes unless it is asked otherwise. */
export const DEFAULT_DAYS = 30;

/** Counts the last `count` local days. Earlier ones are read too, since a recall may name one of their calls. */
export function summarise(days: Iterable<Day>, count: number): Stats {
  const first = new Date();
  first.setDate(first.getDate() - count + 1);
  const since = localDay(first);
  const books = new Books();
  let damagedEntries = 0;
  const fullDays: string[] = [];
  for (const { day, lines, isFull } of days) {
    const entries = lines.map(parseJson).filter(isEntry);
    for (const entry of entries.sort((a, b) => a.time - b.time)) {
      const local = localDay(new Date(entry.time * 1000));
      books.enter(entry, local >= since ? local : undefined);
    }
    if (day < since) continue;
    damagedEntries += lines.length - entries.length;
    if (isFull) fullDays.push(day);
  }
  return { version: 1, tokensAreEstimated: true, since, ...books.close(), damagedEntries, fullDays };
}

const localDay = (date: Date): string =>
  new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 10) ?? '';

function isEntry(value: unknown): value is Entry {
  const { type, time, host, family, baseline, saved, tokens } = fields(value);
  if (type === 'compacted') return Number.isFinite(time);
  const numbers = [time, type === 'call' ? baseline : tokens, ...Object.values(fields(saved))];
  const isCall = type === 'call' && typeof host === 'string' && typeof family === 'string';
  return (isCall || type === 'take-back') && numbers.every(Number.isFinite);
}

type Origin = Pick<CallEntry, 'time' | 'host' | 'family' | 'saved'> & { isTakenBack?: boolean };

class Books {
  private readonly total = { ...NOTHING };
  private readonly byDay = new Groups(NOTHING);
  private readonly byHost = new Groups(NOTHING);
  private readonly byFamily = new Groups(NOTHING);
  private readonly byMechanism = new Groups(NOTHING);
  private readonly observed = new Groups(NOTHING);
  private readonly conversations = { on: new Groups({ calls: 0 }), observe: new Groups({ calls: 0 }) };
  /** The latest shaped call, by its id and by its line. */
  private readonly origins = new Map<string | number | undefined, Origin>();
  private readonly compacted = new Set<string>();

  /** Without a day, the entry is only remembered. */
  enter(entry: Entry, day?: string): void {
    if (entry.type === 'compacted') {
      this.compacted.add(entry.id);
      return;
    }
    if (entry.type === 'take-back') {
      if (day) this.takeBack(entry, day);
      return;
    }
    if (entry.id && !entry.observed) {
      const origin: Origin = { ...entry };
      for (const key of [entry.id, entry.line]) if (key !== undefined) this.origins.set(key, origin);
    }
    if (day) this.call(entry, day);
  }

  close(): Omit<Stats, 'version' | 'tokensAreEstimated' | 'since' | 'damagedEntries' | 'fullDays'> {
    const rows = (groups: Groups<Counter>, by?: Counter): SavingRow[] => groups.rows(by).map(withNet);
    const observed = this.observed.rows('savedTokens');
    const allObserved = { ...NOTHING };
    for (const { name: _, ...counts } of observed) addCounts(allObserved, counts);
    return {
      total: withNet(this.total),
      byDay: rows(this.byDay),
      byHost: rows(this.byHost, 'savedTokens'),
      byFamily: rows(this.byFamily, 'savedTokens'),
      byMechanism: rows(this.byMechanism, 'savedTokens'),
      observe: {
        ...projection(allObserved),
        byFamily: observed.map((row) => ({ name: row.name, ...projection(row) })),
      },
      callsPerConversation: Object.entries(this.conversations).flatMap(([mode, groups]) => {
        const sizes = groups.rows('calls').map(({ calls }) => calls);
        return sizes.length > 0 ? [{ mode, conversations: sizes.length, ...averages(sizes) }] : [];
      }),
    };
  }

  private call(entry: CallEntry, day: string): void {
    const saved = Object.entries(entry.saved ?? {});
    const counts = {
      calls: entry.part ? 0 : 1,
      shaped: entry.shaped ? 1 : 0,
      baselineTokens: entry.baseline,
      savedTokens: saved.reduce((total, [, tokens]) => total + tokens, 0),
    };
    const conversations = this.conversations[entry.observed ? 'observe' : 'on'];
    if (entry.conversation !== undefined) conversations.add(String(entry.conversation), { calls: 1 });
    if (entry.observed) {
      this.observed.add(entry.family, counts);
      return;
    }
    this.count(day, entry, counts);
    for (const [mechanism, savedTokens] of saved) {
      this.byMechanism.add(mechanism, { ...counts, calls: counts.shaped, savedTokens });
    }
  }

  private takeBack({ id, line, time, tokens }: TakeBackEntry, day: string): void {
    const found = this.origins.get(id ?? line);
    if (id === undefined && (!found || time - found.time > RERUN_SECONDS)) return;
    if (id !== undefined && !found && this.compacted.has(id)) return;
    const origin = found ?? { time, host: 'unknown', family: 'unknown' };
    const counts = {
      [id === undefined ? 'rawReruns' : 'recalls']: 1,
      takenBack: found && !found.isTakenBack ? 1 : 0,
      takenBackTokens: tokens,
    };
    origin.isTakenBack = true;
    this.count(day, origin, counts);
    // The mechanism that took out the most is the likeliest to have taken what was missed.
    const [largest] = Object.entries(origin.saved ?? {}).sort(([, a], [, b]) => b - a);
    this.byMechanism.add(largest?.[0] ?? 'unknown', counts);
  }

  private count(day: string, { host, family }: Origin, counts: Partial<Counts<Counter>>): void {
    addCounts(this.total, counts);
    this.byDay.add(day, counts);
    this.byHost.add(host, counts);
    this.byFamily.add(family, counts);
  }
}

function withNet<Row extends Counts<Counter>>(row: Row): Row & Saving {
  const netTokens = row.savedTokens - row.takenBackTokens;
  const takenBackPercent = share(row.takenBack, row.shaped);
  return { ...row, netTokens, netPercent: share(netTokens, row.baselineTokens), takenBackPercent };
}

const projection = ({ calls, baselineTokens, savedTokens }: Counts<Counter>): Projection => ({
  observedCalls: calls,
  actualBaselineTokens: baselineTokens,
  projectedOptimizedTokens: baselineTokens - savedTokens,
  potentialSavedTokens: savedTokens,
});

function averages(sorted: readonly number[]): { mean: number; median: number } {
  const middle = (sorted.length - 1) / 2;
  return {
    mean: Math.round((10 * sorted.reduce((total, size) => total + size, 0)) / sorted.length) / 10,
    median: ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2,
  };
}

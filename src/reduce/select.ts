// The one selector: it fills a budget by rank, and counts the cost of the gap marks that it causes.
import type { Mechanism } from '../model/mechanisms.js';
import { type Line, omit, runsOf, shownSize } from './lines.js';
import type { Budget } from './span.js';

/** From this rank up, a line may go past the soft budget. */
export const ESSENTIAL = 80;

const MARK_SIZE = 30;
/** A gap must hide clearly more than its mark takes, or it only costs the reader. */
const MIN_GAP_SIZE = 70;

/** The lines to show. `markSize` is 0 where the reducer accounts for the rest by other means than gaps. */
export function choose(lines: readonly Line[], { soft, hard }: Budget, markSize = MARK_SIZE): Set<Line> {
  const present = lines.filter((line) => line.state !== 'merged');
  const positions = new Map(present.map((line, at) => [line, at]));
  const chosen = new Set<Line>();
  const isOpen = (at: number): boolean => at >= 0 && at < present.length && !chosen.has(present[at] as Line);
  const costOf = (line: Line): number => {
    const at = positions.get(line) ?? 0;
    return line.text.length + 1 + markSize * (Number(isOpen(at - 1)) + Number(isOpen(at + 1)) - 1);
  };

  let used = markSize;
  const candidates = present.filter((line) => line.state === 'shown' && (line.pinned || line.rank > 0));
  candidates.sort((a, b) => Number(b.pinned) - Number(a.pinned) || b.rank - a.rank);
  for (const line of candidates) {
    if (chosen.has(line)) continue;
    const wanted = withNeeds(line, chosen);
    let cost = 0;
    for (const member of wanted) {
      cost += costOf(member);
      chosen.add(member);
    }
    const limit = line.rank >= ESSENTIAL ? hard : soft;
    if (line.pinned || used + cost <= limit) {
      used += cost;
      continue;
    }
    for (const member of wanted) chosen.delete(member);
    // Stop rather than fill the last characters with whatever is short, unless this one was unusually dear.
    if (line.rank < ESSENTIAL && cost < soft / 8) break;
  }
  return chosen;
}

function withNeeds(line: Line, chosen: ReadonlySet<Line>): Set<Line> {
  const wanted = new Set([line]);
  for (const member of wanted) {
    for (const needed of member.needs ?? []) if (needed.state === 'shown' && !chosen.has(needed)) wanted.add(needed);
  }
  return wanted;
}

/** Leaves out the lowest ranks until the lines fit. `rank` is called only when they do not. */
export function select(lines: readonly Line[], budget: Budget, rank: () => void): void {
  const gaps = runsOf(lines, (line) => line.state === 'omitted').length;
  if (shownSize(lines) + gaps * MARK_SIZE <= budget.soft) return;
  rank();
  const chosen = choose(lines, budget);
  for (const line of lines) if (!chosen.has(line)) omit(line, 'ranking');
}

/** Shows again what is not worth a mark. Gaps made by `except` stay, since another line already speaks of them. */
export function closeSmallGaps(lines: readonly Line[], except?: Mechanism): void {
  const present = lines.filter((line) => line.state !== 'merged');
  for (const gap of runsOf(present, (line) => line.state === 'omitted')) {
    if (gap.length > MIN_GAP_SIZE || gap.some((line) => line.unread || line.gapHolds || line.gapMechanism === except))
      continue;
    const size = gap.reduce((total, line) => total + line.text.length + 1, 0);
    const standsAlone = gap.every(
      (line) => !line.needs?.some((needed) => needed.state === 'omitted' && !gap.includes(needed)),
    );
    if (size < MIN_GAP_SIZE && standsAlone) for (const line of gap) line.state = 'shown';
  }
}

// Most of a long test run is passing tests. Leaving the middle of such a stretch unread spares every later step.
import type { Line } from '../model/line.js';
import type { Part } from '../model/part.js';
import { knownRoles } from '../readers/runs/roles.js';
import { plannedRules } from '../readers/runs/rules.js';

/** So many passes are read at each end of a stretch, so that what is left of it is still too long to show. */
const KEPT_AT_EACH_END = 8;
/** In a shorter run there is nothing to gain. */
const MIN_LINES = 200;
/** A line with one of these may draw over its neighbours. */
const DRAWS = /[\r\x08\x1b]/;

/** The lines to read. Their numbers jump over passing tests, one test to a line. */
export function withoutLongPasses(lines: Line[], parts: readonly Part[]): Line[] {
  const isOneTestRun = parts.length === 1 && parts.every(({ output, picked }) => output === 'tests' && !picked);
  if (!isOneTestRun || lines.length < MIN_LINES) return lines;

  const roles = knownRoles(lines, plannedRules(parts));
  const kept: Line[] = [];
  const keep = (from: number, to: number): void => {
    for (let at = from; at < to; at++) kept.push({ ...(lines[at] as Line), index: kept.length });
  };
  const isPass = (at: number): boolean => roles[at] === 'passed' && !DRAWS.test((lines[at] as Line).text);
  let unkept = 0;
  for (let first = 0; first < lines.length; first++) {
    let end = first;
    while (isPass(end)) end++;
    if (end - first > 2 * KEPT_AT_EACH_END) {
      keep(unkept, first + KEPT_AT_EACH_END);
      unkept = end - KEPT_AT_EACH_END;
    }
    first = end;
  }
  if (unkept === 0) return lines;
  keep(unkept, lines.length);
  return kept;
}

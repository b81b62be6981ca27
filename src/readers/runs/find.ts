// Finds a run in the output of a command that no rule names: a known tool's lines, passes and failures, a CI log, a crash.
import type { Line } from '../../model/line.js';
import { TOOL_TYPES } from '../../model/rule.js';
import { CI_PREFIX, peelLanes } from '../../unwrap/lanes.js';
import type { Context, Finder } from '../reader.js';
import { timedRun } from './clock.js';
import { isEvent } from './events.js';
import { findFrames } from './frames.js';
import { runReader } from './reader.js';
import { CARETS, endsInTotals, knownRoles, looksLikeResult, looksPassed } from './roles.js';
import { detectRules, plannedRules } from './rules.js';

/** Signs that are further apart than this many lines are not of one run. */
const MAX_DISTANCE = { run: 80, trace: 6 };
/** It takes more passes to believe in a runner that no rule knows. */
const MIN_SIGNS = { knownTool: 3, unknownRunner: 15, frames: 4, carets: 8 };

type Range = [first: number, last: number];

/** The stretches in which at least `least` of the places lie near each other. */
function clusters(places: readonly number[], distance: number, least: number): Range[] {
  const found: { range: Range; count: number }[] = [];
  for (const place of places) {
    const last = found.at(-1);
    if (last && place - last.range[1] <= distance)
      found[found.length - 1] = { range: [last.range[0], place], count: last.count + 1 };
    else found.push({ range: [place, place], count: 1 });
  }
  return found.filter(({ count }) => count >= least).map(({ range }) => range);
}

const placesOf = (lines: readonly Line[], isSign: (line: Line, at: number) => unknown): number[] =>
  lines.flatMap((line, at) => (isSign(line, at) ? [at] : []));

export const ciLogFinder: Finder = {
  reader: runReader,
  find(lines, { parts }) {
    const places = placesOf(lines, ({ body }) => CI_PREFIX.test(body));
    // A message of several lines has the prefix only on its first, but a file read beside the log has none at all.
    const distance = parts.every(({ output }) => output === 'log') ? lines.length : 1;
    return clusters(places, distance, 1).map(([first, last]) => lines.slice(first, last + 1));
  },
};

export const timedRunFinder: Finder = {
  reader: runReader,
  find: (lines) => (timedRun(lines) ? [lines] : []),
};

export const runFinder: Finder = {
  reader: runReader,
  find(lines, context) {
    if (asksForRoutineLines(context)) return [];
    const inner = peelLanes(lines, true);
    return rangesOfRuns(lines, inner, context).map(([first, last]) => {
      // The last failure's details follow it.
      let end = last + 1;
      while (/^\s+\S|^\d+ *\|/.test(inner[end]?.body ?? '')) end++;
      return lines.slice(first, end);
    });
  },
};

/** `pytest --collect-only` asks for the very lines that are otherwise routine. */
function asksForRoutineLines({ parts }: Context): boolean {
  return (
    parts.length > 0 &&
    parts.every(({ rule, output }) => rule && output === 'answer' && TOOL_TYPES.includes(rule.output))
  );
}

function rangesOfRuns(lines: readonly Line[], inner: readonly Line[], { call, parts, rules }: Context): Range[] {
  const wrapped = placesOf(lines, (line) => CI_PREFIX.test(line.body) || isEvent(line));
  if (wrapped.length * 2 > lines.length) return clusters(wrapped, lines.length, 1);

  // One program that failed, and that counts its failures or points at many lines of source, is a runner or a compiler.
  const pointsAtSource = inner.filter(({ body }) => CARETS.test(body)).length >= MIN_SIGNS.carets;
  const isOneProgram = parts.length === 1;
  if (call.exit && isOneProgram && (pointsAtSource || endsInTotals(inner))) return [[0, lines.length - 1]];

  const inForce = [...new Set([...plannedRules(parts), ...detectRules(inner, rules)])].filter(({ detect }) => detect);
  const roles = knownRoles(inner, inForce);
  const signs = placesOf(inner, (_, at) => roles[at] && roles[at] !== 'blank');
  const known = clusters(signs, MAX_DISTANCE.run, MIN_SIGNS.knownTool);
  // Quoted source and indented values have the look of any text, so they only hold a run together.
  const isTelling = (at: number): boolean => roles[at] !== 'quote' && roles[at] !== 'detail';
  const telling = known.flatMap(([first, last]) =>
    clusters(
      signs.filter((at) => at >= first && at <= last && isTelling(at)),
      lines.length,
      MIN_SIGNS.knownTool,
    ),
  );
  if (telling.length > 0) return telling;

  if (inner.filter(looksPassed).length < MIN_SIGNS.unknownRunner) return [];
  return clusters(placesOf(inner, looksLikeResult), MAX_DISTANCE.run, MIN_SIGNS.unknownRunner);
}

/** A script that prints a trace and carries on means it to be read, so only a crash counts. */
export const traceFinder: Finder = {
  reader: runReader,
  find(lines, { call }) {
    if (!call.exit) return [];
    const inFrame = new Set(findFrames(lines).flatMap((frame) => frame.lines));
    const places = placesOf(lines, (line) => inFrame.has(line));
    // The message stands on the line above the frames, or on the one below.
    return clusters(places, MAX_DISTANCE.trace, MIN_SIGNS.frames).map(([first, last]) =>
      lines.slice(Math.max(0, first - 1), last + 2),
    );
  },
};

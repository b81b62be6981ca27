// Turns runs of lines that were shown before into marks: the range cache for a file's text, repeats for the rest.

import { counted, mark } from '../deliver/marks.js';
import type { Plan } from '../model/plan.js';
import { isEnabled, type Settings } from '../settings/settings.js';
import { type AgentCall, isSamePath, shortPath } from './input.js';
import { keptLines, showHeadings } from './kept.js';
import { type Line, MAX_ANCHOR_LINES, type Replacement, rawRangeOf, type Span, sizeOf, stretchesOf } from './lines.js';
import { findRuns, isRelated, type Run } from './runs.js';
import type { Source } from './sighting.js';
import type { Subject } from './subject.js';

/** A result, ready to be compared with earlier ones. */
export interface Result {
  call: AgentCall;
  plan?: Plan;
  settings: Settings;
  subject: Subject;
  lines: Line[];
}

/** The fewest characters that a mark stands for: of the same file or request, and of anything else. */
const MIN_RELATED = 100;
const MIN_UNRELATED = 150;
/** Fewer lines of a file are too few to recognise. */
const MIN_FILE_LINES = 3;
/** An agent that has a range this short numbered is looking for a line's number. */
const MAX_LOOKUP_LINES = 60;

export function pointersFor(result: Result, sources: readonly Source[]): Replacement[] {
  const { call, plan, settings, subject, lines } = result;
  const readsFiles = call.kind === 'read' || plan?.parts.some(({ output }) => output === 'read');
  const quotesFiles = readsFiles || plan?.parts.some(({ output }) => output === 'diff' || output === 'history');
  const runs = findRuns(lines, subject, sources).filter(({ from, to }) => !quotesFiles || to - from >= MIN_FILE_LINES);
  if (runs.length === 0) return [];

  const kept = keptLines(lines, call, plan);
  const hidden = lines.map(() => false);
  for (const [index, run] of runs.entries()) {
    const { from, to } = withoutAnchors(result, run, runs[index - 1], runs[index + 1]);
    for (let at = from; at < to; at++) hidden[at] = !kept[at] && !isHit(lines[at] as Line, subject);
  }
  if (hidden.includes(false)) showHeadings(lines, hidden, call, plan);

  const asksForNumbers = plan && subject.numbering === 'cat' && lines.length <= MAX_LOOKUP_LINES;
  return runs.flatMap((run) => {
    const isKin = isRelated(subject, run.source);
    const mechanism = readsFiles && (isKin || !subject.file) ? 'range-cache' : 'repeats';
    // An error can be in any words, so after a failing status only a file's text may go.
    const isFileText = readsFiles && run.source.sighting.onlyReads;
    if (asksForNumbers && !run.source.numbered) return [];
    if (!isEnabled(settings, mechanism) || (call.exit && !isFileText)) return [];
    return stretchesOf(lines, run, (at) => hidden[at] as boolean)
      .filter(({ from, to }) => sizeOf(lines.slice(from, to)) >= (isKin ? MIN_RELATED : MIN_UNRELATED))
      .filter((span) => call.numberedFrom === undefined || keepsNumbering(lines, span))
      .map((span) => ({
        ...span,
        piece: { kind: 'pointer', mechanism, text: `${pointerMark(result, run, span)}\n`, ...rawRangeOf(lines, span) },
      }));
  });
}

/** Among lines of context, the hits are the answer. */
const isHit = ({ shown, number }: Line, { numbering }: Subject): boolean =>
  numbering === 'grep' && number !== undefined && shown.startsWith(`${number}:`);

/** A host that numbers the lines counts a mark as one, so only the start and the end can go. */
const keepsNumbering = (lines: readonly Line[], { from, to }: Span): boolean => from === 0 || to === lines.length;

/**
 * A run's first and last lines stay, so that the agent can find the rest without counting lines. They are not needed
 * where the mark alone says which lines it means, unless another run follows at once: that is how a deletion shows.
 */
function withoutAnchors({ call, lines, subject }: Result, run: Run, previous?: Run, next?: Run): Span {
  const { from, to, source, offset } = run;
  const { sighting } = source;
  const isNamed = sighting.file !== undefined || sighting.target === subject.target;
  const isNumbered = isNamed && source.numbered === true && lines[from]?.number !== undefined;
  const isWhole = isNamed && sighting.complete && sighting.blocks.length === 1;
  const isInPlace = sighting.target === subject.target && source.line + offset === lines[from]?.unit.firstLine;
  const isPlain = (beyond: Line | undefined, endsSource: boolean, meetsRun: boolean): boolean =>
    isNumbered
      ? !meetsRun || beyond?.number === undefined
      : endsSource && ((isWhole && !beyond) || (isInPlace && beyond?.text === undefined));
  const anchorLength = (edge: number, step: number): number => {
    let length = 1;
    while (length < MAX_ANCHOR_LINES && !/\w/.test(lines[edge + step * (length - 1)]?.text ?? '')) length++;
    return length;
  };
  // Where only the start and the end can go, one anchor has to do.
  const needsEdge = call.numberedFrom !== undefined;
  const mustStart = needsEdge && from === 0 && to < lines.length;
  const mustEnd = needsEdge && to === lines.length;
  return {
    from:
      mustStart || isPlain(lines[from - 1], offset === 0, previous?.to === from) ? from : from + anchorLength(from, 1),
    to:
      mustEnd || isPlain(lines[to], offset + to - from === source.lines.length, next?.from === to)
        ? to
        : to - anchorLength(to - 1, -1),
  };
}

function pointerMark({ lines, subject }: Result, { source, offset, from }: Run, span: Span): string {
  const { lineCount } = rawRangeOf(lines, span);
  const range = (first: number): string =>
    lineCount === 1 ? `line ${first}` : `lines ${first}-${first + lineCount - 1}`;
  const number = lines[span.from]?.number;
  const earlier = source.number === undefined ? undefined : source.number + offset + span.from - from;
  const { file, target } = source.sighting;
  const isSameThing = target === subject.target || (file && subject.file && isSamePath(file, subject.file));
  const where = [
    earlier !== undefined && (earlier !== number || !isSameThing) && range(earlier),
    !isSameThing && file && shortPath(file),
  ].filter(Boolean);
  const what = number === undefined ? counted(lineCount, 'line') : range(number);
  return mark(`${what}: same as ${where.length > 0 ? `${where.join(' of ')} ` : ''}shown earlier`);
}

// Pointers that stand for lines of a file.
import { type Origin, pointerMark } from '../deliver/pointer-marks.js';
import { shortPath } from './input.js';
import {
  anchorLength,
  isWorthMark,
  pointerOver,
  type Replacement,
  type ShownLine,
  type Span,
  stretchesOf,
} from './lines.js';
import { callOrigin, isUnmistakable } from './origins.js';
import type { Result } from './result.js';
import type { Run } from './runs.js';
import { isAbout, isOfFile } from './sources.js';
import { hasNewerVersion, otherLinesAt } from './versions.js';

/** An agent that has a range this short numbered is looking for a line's number. */
const MAX_LOOKUP_LINES = 60;
const MAX_NAMED_FILES = 3;

/** A run, and what is around it. */
export interface Setting {
  run: Run;
  /** Whether another run ends where this one starts, and starts where it ends. That is how a deletion shows. */
  meets: { before: boolean; after: boolean };
}

/** The lines of a run that a pointer may stand for. */
export function hideableInFile(result: Result, setting: Setting): Span {
  const { call, plan, subject, lines } = result;
  const { run } = setting;
  const asksForNumbers = plan && subject.numbering === 'cat' && lines.length <= MAX_LOOKUP_LINES;
  if (asksForNumbers && !run.source.numbered) return { from: run.from, to: run.from };

  const needs = anchorsNeeded(result, setting);
  // A host that numbers the lines counts a mark as one, so a mark must reach the start or the end of the read.
  const mustTouchEdge = call.numberedFrom !== undefined;
  const mustEnd = mustTouchEdge && run.to === lines.length;
  const mustStart = mustTouchEdge && run.from === 0 && !mustEnd;
  return {
    from: needs.before && !mustStart ? run.from + anchorLength(lines, run.from, 1) : run.from,
    to: needs.after && !mustEnd ? run.to - anchorLength(lines, run.to - 1, -1) : run.to,
  };
}

export function filePointers(result: Result, run: Run, isHidden: (at: number) => boolean): Replacement[] {
  const { call, lines, subject, topic } = result;
  const mechanism = isAbout(run.source, topic) || !subject.file ? 'range-cache' : 'repeats';
  const keepsNumbering = ({ from, to }: Span): boolean =>
    call.numberedFrom === undefined || from === 0 || to === lines.length;
  const citesNumbers = hasTrueNumbers(result, run);
  const isFound = (span: Span): boolean => (citesNumbers && run.source.numbered) || isUnmistakable(result, run, span);
  return stretchesOf(lines, run, isHidden)
    .filter((span) => isWorthMark(lines, span) && keepsNumbering(span) && isFound(span))
    .map((span) => {
      const earlier = citesNumbers ? (run.source.number as number) + run.offset + span.from - run.from : undefined;
      const origin = originOf(result, run, earlier);
      const firstNumber = lines[span.from]?.number;
      return pointerOver(lines, span, mechanism, (lineCount) => pointerMark({ lineCount, firstNumber }, origin));
    });
}

/** Whether the source's line numbers still mean these lines to the agent. */
function hasTrueNumbers(result: Result, { source, offset, from, to }: Run): boolean {
  if (source.file === undefined || source.number === undefined || source.written) return false;
  return ![...otherLinesAt(result, source)].some((other) => other >= offset && other < offset + to - from);
}

/** A run's first and last lines stay, so that the agent can find the rest, unless the mark alone says which they are. */
function anchorsNeeded(result: Result, { run, meets }: Setting): Setting['meets'] {
  const { lines, topic } = result;
  const { from, to, source, offset } = run;
  const [before, after] = [lines[from - 1], lines[to]];
  if (source.numbered && lines[from]?.number !== undefined && hasTrueNumbers(result, run))
    return { before: meets.before && before?.number !== undefined, after: meets.after && after?.number !== undefined };

  const { sighting, written } = source;
  // With a newer version about, "all of it" or "the same place" would be taken for that one's.
  if (hasNewerVersion(result, source)) return { before: true, after: true };
  const isSameRequest = !written && sighting.request === topic.request;
  const isWhole = written ? source.number === 1 : sighting.complete && sighting.passages.length === 1;
  const isNamedWhole = isWhole && (source.file !== undefined || isSameRequest);
  const isInPlace = isSameRequest && (source.line as number) + offset === lines[from]?.unit.firstLine;
  const isSharedEdge = (beyond?: ShownLine): boolean =>
    Boolean(isNamedWhole && !beyond) || (isInPlace && beyond?.text === undefined);
  const startsWithSource = offset === 0 && isSharedEdge(before);
  const endsWithSource = offset + to - from === source.prints.length && isSharedEdge(after);
  return { before: !startsWithSource, after: !endsWithSource };
}

function originOf(result: Result, { source }: Run, firstNumber?: number): Origin {
  const { file, files, written, sighting } = source;
  const path = file && shortPath(file, isOfFile(source, result.subject.file) ? 1 : undefined);
  if (path) return written ? { in: 'own text', path } : { in: 'file', path, firstNumber };
  const names = [...new Set(files.map((each) => shortPath(each, 1)))];
  const namesFiles = sighting.onlyReads && names.length > 0 && names.length <= MAX_NAMED_FILES;
  const isSameRequest = sighting.request === result.topic.request;
  return namesFiles && !isSameRequest ? { in: 'file', path: names.join(' or ') } : callOrigin(result, sighting);
}

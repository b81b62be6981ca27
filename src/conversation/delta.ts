// Shows a repeated command, search or listing as its changes since it last showed in full. The earlier text is not
// stored, so lines that are gone are told by their place, between the lines that were around them.
import { diffArrays } from 'diff';
import { deltaHeading, goneMark, unchangedMark } from '../deliver/pointer-marks.js';
import { printsSource } from '../model/part.js';
import type { Piece } from '../model/pieces.js';
import { isEnabled } from '../settings/settings.js';
import { succeeded } from './input.js';
import { keptLines, showHeadings, showsFailure } from './kept.js';
import { isWorthMark, rawRangeOf, sizeOf, stretchesOf, UNTERMINATED } from './lines.js';
import type { Print } from './prints.js';
import type { Result } from './result.js';

const MIN_SIZE = 600;
const MIN_OVERLAP = 0.6;
/** Past this many changed lines the result is easier to read afresh, and the diff would be slow. */
const MAX_CHANGES = 200;

interface Changes {
  isAdded: boolean[];
  /** For each line, and for the end, the mark for earlier lines that are gone from just before it. */
  removed: (string | undefined)[];
}

/** Undefined when no delta is allowed, nothing changed, or the delta would not be smaller. */
export function deltaFor(result: Result): Piece[] | undefined {
  if (!mayBeDelta(result)) return undefined;
  const earlier = result.sightings.find(({ request, pointsBack }) => request === result.topic.request && !pointsBack);
  if (!earlier?.complete) return undefined;
  const before = earlier.passages.flatMap(({ prints, written }) => (written ? [] : prints));
  const changes = changesBetween(before, result);
  if (!changes) return undefined;
  const pieces = piecesOf(result, changes);
  const size = pieces.reduce((total, { text }) => total + text.length, 0);
  return size < sizeOf(result.lines) ? pieces : undefined;
}

/** A file's text and a diff's own signs must not get signs in front of them. */
function mayBeDelta({ call, plan, settings, subject, lines }: Result): boolean {
  const isQuestion = plan
    ? !plan.parts.some((part) => printsSource(part) || part.output === 'history')
    : (call.kind === 'search' || call.kind === 'list') && call.input !== undefined;
  return (
    isQuestion &&
    isEnabled(settings, 'delta') &&
    succeeded(call) &&
    !subject.numbering &&
    sizeOf(lines) >= MIN_SIZE &&
    lines.every(({ text, shown }) => text !== undefined && shown !== '' && !text.startsWith('@@ ')) &&
    !showsFailure(lines, call, plan)
  );
}

function changesBetween(before: Print[], { lines, prints }: Result): Changes | undefined {
  const now = prints as Print[];
  const known = new Set(before);
  const distinct = [...new Set(now.filter((_, at) => lines[at]?.shown.trim() !== ''))];
  if (distinct.filter((print) => known.has(print)).length < distinct.length * MIN_OVERLAP) return undefined;
  const parts = diffArrays(before, now, { maxEditLength: MAX_CHANGES });
  if (!parts?.some(({ added, removed }) => added || removed)) return undefined;
  const changes: Changes = { isAdded: [], removed: [] };
  let earlierLine = 1;
  for (const { count, added, removed } of parts) {
    if (removed) changes.removed[changes.isAdded.length] = `${goneMark(earlierLine, count)}\n`;
    else for (let line = 0; line < count; line++) changes.isAdded.push(added);
    if (!added) earlierLine += count;
  }
  return changes;
}

function piecesOf({ call, plan, lines }: Result, { isAdded, removed }: Changes): (Piece & { text: string })[] {
  const kept = keptLines(lines, call, plan);
  // The line before a change shows where it is, and the line after a removal carries it.
  const hidden = lines.map((_, at) => !(kept[at] || isAdded[at] || isAdded[at + 1] || removed[at] || removed[at + 1]));
  showHeadings(lines, hidden, call, plan);
  const unchanged = stretchesOf(lines, { from: 0, to: lines.length }, (at) => hidden[at] as boolean).filter((span) =>
    isWorthMark(lines, span),
  );

  const signed = (sign: string, text = ''): string =>
    text === UNTERMINATED ? '' : `${sign} ${text.replace(UNTERMINATED, '')}\n`;
  const removedAt = (at: number): string => removed[at] ?? '';
  const pieces: (Piece & { text: string })[] = [];
  let from = 0;
  for (const span of [...unchanged, undefined]) {
    const to = span?.from ?? lines.length;
    if (from < to) {
      const shown = lines
        .slice(from, to)
        .map(({ text }, step) => removedAt(from + step) + signed(isAdded[from + step] ? '+' : ' ', text));
      const text = shown.join('') + (span ? '' : removedAt(to));
      pieces.push({ kind: 'rewritten', mechanism: 'delta', lossy: false, text, ...rawRangeOf(lines, { from, to }) });
    }
    if (!span) break;
    const range = rawRangeOf(lines, span);
    const text = `${unchangedMark(span.to - span.from)}\n`;
    pieces.push({ kind: 'pointer', mechanism: 'delta', text, ...range });
    from = span.to;
  }
  const heading = deltaHeading(plan ? 'command' : 'call');
  return pieces.map((piece, at) => (at === 0 ? { ...piece, text: `${heading}\n${piece.text}` } : piece));
}

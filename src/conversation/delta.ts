// Shows a repeated command, search or listing as an ordered diff against what it showed before.
import { diffArrays } from 'diff';
import { counted, mark } from '../deliver/marks.js';
import type { Piece } from '../model/pieces.js';
import { isEnabled } from '../settings/settings.js';
import { succeeded } from './input.js';
import { keptLines, showHeadings, showsFailure } from './kept.js';
import { rawRangeOf, sizeOf, stretchesOf, UNTERMINATED } from './lines.js';
import type { Result } from './pointers.js';
import type { Sighting } from './sighting.js';

const MIN_SIZE = 600;
const MIN_OVERLAP = 0.6;
/** Past this many changed lines the result is easier to read afresh, and the diff would be slow. */
const MAX_CHANGES = 200;
/** Fewer unchanged characters are shown, since a mark would be no shorter. */
const MIN_UNCHANGED = 80;

interface Changes {
  isAdded: boolean[];
  /** For each line, and for the end, the earlier lines that are gone from just before it. */
  removed: string[][];
}

/** Undefined when no delta is allowed, nothing changed, or the delta would not be smaller. */
export function deltaFor(result: Result, sightings: readonly Sighting[]): Piece[] | undefined {
  if (!mayBeDelta(result)) return undefined;
  const earlier = sightings.find(({ target, withheld }) => target === result.subject.target && withheld.length === 0);
  if (!earlier?.complete) return undefined;
  const before = earlier.blocks.flatMap(({ text }) => text.split('\n'));
  const changes = changesBetween(
    before,
    result.lines.map(({ text }) => text as string),
  );
  if (!changes) return undefined;
  const pieces = piecesOf(result, changes);
  const size = pieces.reduce((total, { text }) => total + text.length, 0);
  return size < sizeOf(result.lines) ? pieces : undefined;
}

/** A file's text and a diff's own signs must not get signs in front of them. */
function mayBeDelta({ call, plan, settings, subject, lines }: Result): boolean {
  const isQuestion = plan
    ? !plan.parts.some(({ output }) => output === 'read' || output === 'diff' || output === 'history')
    : (call.kind === 'search' || call.kind === 'list') && call.input !== undefined;
  return (
    isQuestion &&
    isEnabled(settings, 'delta') &&
    succeeded(call) &&
    !subject.numbering &&
    sizeOf(lines) >= MIN_SIZE &&
    lines.every(({ text }) => text !== undefined && !text.startsWith('@@ ')) &&
    !showsFailure(lines, call, plan)
  );
}

function changesBetween(before: string[], now: string[]): Changes | undefined {
  const known = new Set(before);
  const distinct = [...new Set(now)].filter((text) => text.trim() !== '');
  if (distinct.filter((text) => known.has(text)).length < distinct.length * MIN_OVERLAP) return undefined;
  const parts = diffArrays(before, now, { maxEditLength: MAX_CHANGES });
  if (!parts?.some(({ added, removed }) => added || removed)) return undefined;
  const changes: Changes = { isAdded: [], removed: [] };
  for (const { value, added, removed } of parts) {
    if (removed) changes.removed[changes.isAdded.length] = value;
    else for (const _ of value) changes.isAdded.push(added);
  }
  return changes;
}

function piecesOf({ call, plan, lines }: Result, { isAdded, removed }: Changes): (Piece & { text: string })[] {
  const kept = keptLines(lines, call, plan);
  // The line before a change shows where it is, and the line after a removal carries it.
  const hidden = lines.map((_, at) => !(kept[at] || isAdded[at] || isAdded[at + 1] || removed[at] || removed[at + 1]));
  showHeadings(lines, hidden, call, plan);
  const unchanged = stretchesOf(lines, { from: 0, to: lines.length }, (at) => hidden[at] as boolean).filter(
    ({ from, to }) => sizeOf(lines.slice(from, to)) >= MIN_UNCHANGED,
  );

  const signed = (sign: string, text = ''): string =>
    text === UNTERMINATED ? '' : `${sign} ${text.replace(UNTERMINATED, '')}\n`;
  const removedAt = (at: number): string => (removed[at] ?? []).map((text) => signed('-', text)).join('');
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
    const text = `${mark(`${counted(range.lineCount, 'line')} unchanged`)}\n`;
    pieces.push({ kind: 'pointer', mechanism: 'delta', text, ...range });
    from = span.to;
  }
  const heading = mark(`diff against the last full output of this ${plan ? 'command' : 'call'}: + added, - removed`);
  return pieces.map((piece, at) => (at === 0 ? { ...piece, text: `${heading}\n${piece.text}` } : piece));
}

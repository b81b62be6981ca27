// A result as the lines that the agent would see, and the way back from those to pieces.
import { isUtf8 } from 'node:buffer';
import { renderPiece } from '../deliver/render.js';
import type { Mechanism } from '../model/mechanisms.js';
import {
  countLines,
  leavesOut,
  type Piece,
  type Pointer,
  type RawRange,
  type Reduction,
  type Rewritten,
} from '../model/pieces.js';
import { type Numbering, prefixesOf } from './numbers/prefixes.js';
import type { Subject } from './subject.js';

/** The most characters of one result that are compared or remembered. */
const MAX_RESULT = 256_000;

/** The most lines that show at each end of a run that is left out. */
export const MAX_ANCHOR_LINES = 3;

export interface ShownLine {
  /** As shown, with its newline. */
  shown: string;
  /** What is compared: the line without its number and newline. Absent for a mark and for text that was cut. */
  text?: string;
  /** Its number in the file, where that is known. */
  number?: number;
  /** The least that can be replaced with it: itself when verbatim, else all of its piece. */
  unit: Piece;
  /** Set for a line that a pointer stands for. */
  pointed?: boolean;
}

/** Ends the text of a last line that has no newline, so that it differs from one that has. */
export const UNTERMINATED = '\0';

/** The text of a piece that shows nothing, such as a diff's far context. A run may go on across it. */
const NOTHING_SHOWN = '\0\0';

/** Lines that say that rclm or the host left something out there. */
const CUT = new RegExp(
  [
    /^\[(?:\d[^\]]{0,80} (?:omitted|unchanged)|(?:lines? )?\d.{0,120}: same as |gone from here|rclm[ :]|Showing lines )/,
    /^Showing lines \d+-\d+ of .{1,30} total lines/,
    /\[…\d+ chars\]|\[truncated\]|\(line truncated|…\d+ \w+ truncated…|^<elided_chars>/,
    /^[<[….( ]*[\d,]+ (?:more )?(?:char\w*|bytes|tokens|lines) (?:elided|omitted|truncated|cut|skipped)/,
    /^(?:Warning: |[<[….( ]+)(?:\d+ \w+ |[Oo]utput )?truncated|^IMPORTANT: The file content has been truncated/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

/** A mark costs about 60 characters, and stands for no sliver: the agent would have to look it up for little gain. */
const WORTH_A_MARK = { lines: 4, characters: 200, charactersInFewerLines: 500 };

type Text = Pick<Reduction, 'output' | 'pieces'>;

/** A read is split when it is compared, and is needed again when it is remembered. */
const wholeOutputs = new WeakMap<Buffer, { subject?: Subject; lines?: readonly ShownLine[] }>();

/** Undefined for a result that is too large, or is not text. */
export function linesOf({ output, pieces: given }: Text, subject?: Subject): readonly ShownLine[] | undefined {
  const pieces = given.map((piece) => (isThinned(piece) ? asVerbatim(piece) : piece));
  if (pieces.some(({ kind }) => kind !== 'verbatim')) return split({ output, pieces }, subject);
  const known = wholeOutputs.get(output);
  if (known && known.subject === subject) return known.lines;
  const lines = split({ output, pieces }, subject);
  wholeOutputs.set(output, { subject, lines });
  return lines;
}

function split({ output, pieces }: Text, subject?: Subject): ShownLine[] | undefined {
  const rendered = pieces.map((piece) => renderPiece(output, piece));
  const bytes = rendered.reduce((total, { length }) => total + length, 0);
  if (bytes > MAX_RESULT || rendered.some((text) => text.includes(0) || !isUtf8(text))) return undefined;
  const lines = pieces.flatMap((piece, at) => linesOfPiece(piece, String(rendered[at])));
  const last = lines.at(-1);
  if (last && subject?.isExcerpt) last.text = last.text?.replace(UNTERMINATED, '');
  if (subject?.numbering) splitNumbers(lines, output, subject.numbering);
  else if (subject?.firstNumber !== undefined && !lines.some(isCutBeforehand) && !mayBeTrimmed(output, subject))
    for (const line of lines) line.number = subject.firstNumber + line.unit.firstLine - 1;
  return lines;
}

/** The lines of a result that was delivered, with those that its pointers stand for in their places. */
export function linesWithPointed({ output, pieces }: Text, subject: Subject): readonly ShownLine[] | undefined {
  const pointers = pieces.filter(({ kind }) => kind === 'pointer');
  const spelledOut = pieces.map((piece) => (piece.kind === 'pointer' ? asVerbatim(piece) : piece));
  const lines = linesOf({ output, pieces: spelledOut }, subject);
  if (pointers.length === 0) return lines;
  let next = 0;
  return lines?.map((line) => {
    while ((pointers[next]?.end ?? Number.POSITIVE_INFINITY) <= line.unit.start) next++;
    const pointed = (pointers[next]?.start ?? Number.POSITIVE_INFINITY) <= line.unit.start;
    return { shown: line.shown, text: line.text, number: line.number, unit: line.unit, pointed };
  });
}

/** Thinning leaves every line's text and number to be read, so its piece counts as the raw lines. */
const isThinned = (piece: Piece): boolean => piece.kind === 'rewritten' && piece.mechanism === 'line-numbers';

function asVerbatim({ start, end, firstLine, lineCount }: RawRange): Piece {
  return { kind: 'verbatim', start, end, firstLine, lineCount };
}

/** Whether a line carries on from the one before it, with no mark or jump in numbering between them. */
export function follows(lines: readonly ShownLine[], at: number): boolean {
  const before = lines[at - 1];
  if (before?.text === undefined) return false;
  return lines[at]?.number === (before.number === undefined ? undefined : before.number + 1);
}

/** Below such a line, nobody can tell which line of the file is which. */
const isCutBeforehand = ({ text, unit }: ShownLine): boolean => text === undefined && unit.kind === 'verbatim';

/** A host that trims the last newline may have trimmed blank lines from the start too. */
function mayBeTrimmed(output: Buffer, { lineCount }: Subject): boolean {
  return lineCount !== undefined && output.at(-1) !== 0x0a && countLines(output) !== lineCount;
}

function linesOfPiece(piece: Piece, rendered: string): ShownLine[] {
  let { start, firstLine } = piece;
  // A piece that shows nothing still needs a line to stand for it.
  return (rendered.match(/[^\n]*\n|[^\n]+/g) ?? ['']).map((shown) => {
    const whole = shown.endsWith('\n') ? shown.slice(0, -1) : shown + UNTERMINATED;
    if (shown === '') return { shown, text: NOTHING_SHOWN, unit: piece };
    const text = leavesOut(piece) || CUT.test(shown) ? undefined : whole;
    if (piece.kind !== 'verbatim') return { shown, text, unit: piece };
    const end = start + Buffer.byteLength(shown);
    const unit: Piece = { kind: 'verbatim', start, end, firstLine: firstLine++, lineCount: 1 };
    start = end;
    return { shown, text, unit };
  });
}

function splitNumbers(lines: ShownLine[], output: Buffer, numbering: Numbering): void {
  const prefixes = prefixesOf(output.toString().split('\n'), numbering);
  for (const line of lines) {
    const prefix = line.unit.kind === 'verbatim' ? prefixes[line.unit.firstLine - 1] : undefined;
    line.number = prefix?.number;
    line.text = line.text?.slice(prefix?.length);
  }
}

/** Lines from `from` up to but not including `to`. */
export interface Span {
  from: number;
  to: number;
}

export interface Replacement extends Span {
  piece: Pointer | Rewritten;
}

/** A brace or a blank line is found everywhere, so an anchor goes on from `edge` to a line with a word in it. */
export function anchorLength(lines: readonly ShownLine[], edge: number, step: 1 | -1): number {
  let length = 1;
  while (length < MAX_ANCHOR_LINES && !/\w/.test(lines[edge + step * (length - 1)]?.text ?? '')) length++;
  return length;
}

export function isWorthMark(lines: readonly ShownLine[], { from, to }: Span): boolean {
  const size = lines.slice(from, to).reduce((total, { text = '' }) => total + text.length + 1, 0);
  return size >= (to - from >= WORTH_A_MARK.lines ? WORTH_A_MARK.characters : WORTH_A_MARK.charactersInFewerLines);
}

/** `markFor` gets the number of lines that the mark stands for. */
export function pointerOver(
  lines: readonly ShownLine[],
  span: Span,
  mechanism: Mechanism,
  markFor: (lineCount: number) => string,
): Replacement {
  const text = `${markFor(lines.slice(span.from, span.to).filter(({ shown }) => shown !== '').length)}\n`;
  return { from: span.from, to: span.to, piece: { kind: 'pointer', mechanism, text, ...rawRangeOf(lines, span) } };
}

export const plainText = ({ text = '' }: ShownLine): string => text.replaceAll(UNTERMINATED, '');

export const sizeOf = (lines: readonly ShownLine[]): number =>
  lines.reduce((total, { shown }) => total + shown.length, 0);

export const savedBy = (replacements: readonly Replacement[], lines: readonly ShownLine[]): number =>
  replacements.reduce((total, { from, to, piece }) => total + sizeOf(lines.slice(from, to)) - piece.text.length, 0);

export function rawRangeOf(lines: readonly ShownLine[], { from, to }: Span): RawRange {
  const { start, firstLine } = (lines[from] as ShownLine).unit;
  const last = (lines[to - 1] as ShownLine).unit;
  return { start, end: last.end, firstLine, lineCount: last.firstLine + last.lineCount - firstLine };
}

/** The longest stretches of `span` in which every line passes, without any unit that would be split. */
export function stretchesOf(lines: readonly ShownLine[], span: Span, passes: (at: number) => boolean): Span[] {
  const splitsUnit = (at: number): boolean => lines[at]?.unit === lines[at - 1]?.unit;
  const stretches: Span[] = [];
  for (let at = span.from; at < span.to; at++) {
    if (!passes(at)) continue;
    let from = at;
    while (at < span.to && passes(at)) at++;
    let to = at;
    while (from < to && splitsUnit(from)) from++;
    while (from < to && splitsUnit(to)) to--;
    if (from < to) stretches.push({ from, to });
  }
  return stretches;
}

/** The lines' pieces with `replacements`, which are in order and do not overlap. */
export function piecesWith(lines: readonly ShownLine[], replacements: readonly Replacement[]): Piece[] {
  const pieces: Piece[] = [];
  let next = 0;
  for (let at = 0; at < lines.length; at++) {
    const replacement = replacements[next];
    const { unit } = lines[at] as ShownLine;
    const last = pieces.at(-1);
    if (replacement?.from === at) {
      pieces.push(replacement.piece);
      at = replacement.to - 1;
      next++;
    } else if (unit.kind === 'verbatim' && last?.kind === 'verbatim') {
      pieces[pieces.length - 1] = { ...last, end: unit.end, lineCount: last.lineCount + 1 };
    } else if (unit !== last) {
      pieces.push(unit);
    }
  }
  return pieces;
}

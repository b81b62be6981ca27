// The working form of an output: folds and reducers change these lines, and pieces are read off them at the end.
import stripAnsi from 'strip-ansi';
import type { Mechanism } from '../model/mechanisms.js';
import type { Piece } from '../model/pieces.js';

export type Role =
  | 'outcome'
  /** Names a failed test; what went wrong follows. */
  | 'failed-test'
  | 'failure'
  | 'warning'
  /** Values and locations that explain a failure. */
  | 'detail'
  /** Names the file or suite of the lines below it. */
  | 'heading'
  /** Source that the tool quotes. */
  | 'quote'
  | 'routine'
  | 'blank'
  | 'other';

export interface Line {
  start: number;
  end: number;
  number: number;
  /** How many raw lines it stands for. More than one only when it is `unread`. */
  count: number;
  /** It was left out before it was decoded, so it has no text. */
  unread: boolean;
  /** What will be shown, without the newline. */
  text: string;
  /** What patterns read: no terminal codes, lane or timestamp, and at most `BODY_LENGTH` characters. */
  body: string;
  /** The prefix that says which package, job or container printed it. */
  lane: string;
  role: Role;
  /** The selector keeps higher ranks first. */
  rank: number;
  /** A merged line is spoken for by another line's text. */
  state: 'shown' | 'merged' | 'omitted';
  /** What changed it last. Absent while it is verbatim. */
  mechanism: Mechanism | undefined;
  lossy: boolean;
  /** It is never left out. */
  pinned: boolean;
  /** Lines that it makes no sense without: its heading, or the original of a repeat. */
  needs: Line[] | undefined;
  /** What left it out. */
  gapMechanism: Mechanism | undefined;
  /** What the gap that starts here counts, when that is not lines. */
  gapHolds: string | undefined;
}

/** Bounds the time that any pattern can take on one line. */
export const BODY_LENGTH = 500;
const MIN_UNREAD_LINES = 20;

export const plainText = (text: string): string => (text.includes('\x1b') ? stripAnsi(text) : text);

export const bodyOf = (text: string): string =>
  (text.length > BODY_LENGTH ? text.slice(0, BODY_LENGTH) : text).trimEnd();

export function newLine(text: string, start: number, end: number, number: number): Line {
  return {
    start,
    end,
    number,
    count: 1,
    unread: false,
    text,
    body: bodyOf(plainText(text)),
    lane: '',
    role: 'other',
    rank: 0,
    state: 'shown',
    mechanism: undefined,
    lossy: false,
    pinned: text.includes('\uFFFD'),
    needs: undefined,
    gapMechanism: undefined,
    gapHolds: undefined,
  };
}

/** Lines that are left out unread. */
export function gapLine(start: number, end: number, number: number, count: number, mechanism: Mechanism): Line {
  return {
    ...newLine('', start, end, number),
    count,
    role: 'routine',
    state: 'omitted',
    gapMechanism: mechanism,
    unread: true,
  };
}

/** The middle of a long stretch of lines that `isRoutine` accepts becomes one gap, which spares every later pass. */
export function splitLines(output: Buffer, firstLine = 1, isRoutine?: (text: string) => boolean): Line[] {
  const decoded = output.toString();
  const texts = decoded.split('\n');
  if (texts.at(-1) === '') texts.pop();
  const oneBytePerCharacter = decoded.length === output.length;
  const lines: Line[] = [];
  let start = 0;
  let routineEnd = 0;
  for (let at = 0; at < texts.length; ) {
    let count = 1;
    if (isRoutine && at >= routineEnd) {
      for (routineEnd = at; routineEnd < texts.length && isRoutine(texts[routineEnd] as string); ) routineEnd++;
    } else if (routineEnd - at > MIN_UNREAD_LINES) count = routineEnd - at - 1;

    let end = start;
    for (let next = at; next < at + count; next++) {
      end = oneBytePerCharacter
        ? end + (texts[next] as string).length + 1
        : output.indexOf(0x0a, end) + 1 || output.length;
    }
    end = Math.min(end, output.length);
    lines.push(
      count > 1
        ? gapLine(start, end, firstLine + at, count, 'routine')
        : newLine(texts[at] as string, start, end, firstLine + at),
    );
    start = end;
    at += count;
  }
  return lines;
}

/** A line with bytes that are not UTF-8 can only be passed on as it is. */
export const decodes = (line: Line): boolean => !line.text.includes('\uFFFD');

export function rewrite(line: Line, text: string, mechanism: Mechanism, lossy = false): void {
  if (text === line.text || !decodes(line)) return;
  line.text = text;
  // A loss is credited to the mechanism that caused it, not to a later fold.
  if (lossy || !line.lossy) line.mechanism = mechanism;
  line.lossy ||= lossy;
}

/** Shows `text` in place of all of `lines`. */
export function replace(lines: readonly Line[], text: string, mechanism: Mechanism, lossy = false): void {
  const [first] = lines;
  if (!first || !lines.every(decodes)) return;
  rewrite(first, text, mechanism, lossy);
  for (let at = 1; at < lines.length; at++) {
    const line = lines[at] as Line;
    first.pinned ||= line.pinned;
    merge(line, mechanism, lossy);
  }
}

export function merge(line: Line, mechanism: Mechanism, lossy = false): void {
  line.state = 'merged';
  line.mechanism = mechanism;
  line.lossy ||= lossy;
}

export function omit(line: Line, mechanism: Mechanism): void {
  if (line.pinned || line.state !== 'shown') return;
  line.state = 'omitted';
  line.gapMechanism = mechanism;
}

export const shownOf = (lines: readonly Line[]): Line[] => lines.filter((line) => line.state === 'shown');

export function shownSize(lines: readonly Line[]): number {
  let size = 0;
  for (const line of lines) if (line.state === 'shown') size += line.text.length + 1;
  return size;
}

export { runsOf } from '../runs-of.js';

export function toPieces(lines: readonly Line[]): Piece[] {
  const pieces: Piece[] = [];
  let last: Piece | undefined;
  for (const line of lines) {
    const { start, end, number, count, state, mechanism, lossy } = line;
    // A merged line shares the fate of the line that speaks for it.
    const inGap = state === 'omitted' || (state === 'merged' && last?.kind === 'gap');
    const joins = inGap
      ? last?.kind === 'gap' &&
        !line.gapHolds &&
        (!last.what || line.gapMechanism === last.mechanism || state === 'merged')
      : state === 'merged'
        ? last?.kind === 'rewritten'
        : !mechanism && last?.kind === 'verbatim';
    if (last && joins) {
      last.end = end;
      last.lineCount += count;
      if (last.kind === 'rewritten') last.lossy ||= lossy;
      continue;
    }
    const range = { start, end, firstLine: number, lineCount: count };
    if (inGap) last = { kind: 'gap', ...range, mechanism: line.gapMechanism ?? 'ranking', what: line.gapHolds };
    else if (mechanism)
      last = { kind: 'rewritten', ...range, mechanism, lossy, text: state === 'merged' ? '' : `${line.text}\n` };
    else last = { kind: 'verbatim', ...range };
    pieces.push(last);
  }
  return pieces;
}

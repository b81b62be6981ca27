// The marks that refer to what the agent already holds. Each says what it stands for, and where that is.
import { counted, mark } from './marks.js';

/** Where the agent can find the lines. */
export type Origin =
  | { in: 'file'; path: string; firstNumber?: number }
  | { in: 'own text'; path: string }
  | { in: 'same call'; noun: 'command' | 'call'; isLatest: boolean }
  | { in: 'other call'; name: string };

export interface Pointed {
  lineCount: number;
  /** The first line's number in its file, where that is certain. */
  firstNumber?: number;
  /** The first line, where no shown line tells which part of the earlier output is meant. */
  opening?: string;
  /** The thing that the lines are part of. */
  partOf?: 'failure';
}

/** Enough of a line or a command to recognise it. */
const MAX_QUOTED = 60;

export function pointerMark({ lineCount, firstNumber, opening, partOf }: Pointed, origin: Origin): string {
  const what = [
    firstNumber === undefined ? counted(lineCount, 'line') : lineRange(firstNumber, lineCount),
    partOf && `of this ${partOf}`,
    opening && `from "${quoted(opening)}"`,
  ];
  return mark(`${what.filter(Boolean).join(' ')}: same as ${describe(origin, lineCount)}`);
}

function describe(origin: Origin, lineCount: number): string {
  switch (origin.in) {
    case 'file': {
      const { path, firstNumber } = origin;
      return `${firstNumber === undefined ? 'in' : `${lineRange(firstNumber, lineCount)} of`} ${path} shown earlier`;
    }
    case 'own text':
      return `you wrote in ${origin.path}`;
    case 'same call':
      return `in ${origin.isLatest ? 'the last' : 'an earlier'} output of this ${origin.noun}`;
    case 'other call':
      return `in the output of \`${quoted(origin.name)}\``;
  }
}

const lineRange = (first: number, count: number): string =>
  count === 1 ? `line ${first}` : `lines ${first}-${first + count - 1}`;

function quoted(text: string): string {
  const characters = [...text.replace(/[\s\p{Cc}]+/gu, ' ').trim()];
  return characters.length > MAX_QUOTED ? `${characters.slice(0, MAX_QUOTED).join('')}…` : characters.join('');
}

export const deltaHeading = (noun: string): string =>
  mark(`changes since the last full output of this ${noun}: + marks a new line`);

export const unchangedMark = (count: number): string => mark(`${counted(count, 'line')} unchanged`);

/** `firstLine` counts from the start of the earlier output. */
export const goneMark = (firstLine: number, count: number): string =>
  mark(`gone from here: its ${lineRange(firstLine, count)}`);

export const SAME_NOTICE = mark('same notice as before');

const LESSON = "rclm: for a command's exact output";

export const bypassLesson = (bypass: string): string => mark(`${LESSON}, ${bypass}`);

export const isBypassLesson = (line: string): boolean => line.startsWith(LESSON, 1);

/** For text that comes back from a host's own record, where only the mark tells that lines were left out. */
export const isPointerMark = (line: string): boolean =>
  line.startsWith('[') && /^\[(?:lines? )?\d(?:.{0,120}: same as |\d* lines? unchanged\])/.test(line);

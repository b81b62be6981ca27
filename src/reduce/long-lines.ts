import { clipMark } from '../deliver/marks.js';
import { type Line, rewrite } from './lines.js';
import { ERROR_WORD } from './signals.js';

const ERROR_WINDOW = 300;

/** Moves a cut off the middle of a surrogate pair. */
const boundary = (text: string, at: number): number => (/[\uDC00-\uDFFF]/.test(text.charAt(at)) ? at + 1 : at);

/** Keeps only `windows` of a text, in order, with a mark for each stretch between them. */
export function keepWindows(text: string, windows: readonly (readonly [start: number, end: number])[]): string {
  let kept = '';
  let at = 0;
  for (const [start, end] of [...windows, [text.length, text.length] as const]) {
    const from = boundary(text, start) - at < 40 ? at : boundary(text, start);
    const to = Math.max(from, boundary(text, Math.min(end, text.length)));
    kept += `${from > at ? clipMark(from - at) : ''}${text.slice(from, to)}`;
    at = to;
  }
  return kept;
}

/** Keeps the start and the end of a text that is well over `length`, and what is around its first words of an error or a comparison. */
export function clip(text: string, length: number): string {
  if (text.length <= length * 1.25) return text;
  const tail = Math.floor(length * 0.2);
  const errors: [number, number][] = [];
  const pattern = new RegExp(`${ERROR_WORD.source}|${/\b(?:want|expected|but (?:was|got))\b/.source}`, 'gi');
  pattern.lastIndex = Math.floor(length * 0.3);
  while (errors.length + 1 <= (length * 0.5) / ERROR_WINDOW && pattern.test(text)) {
    errors.push([pattern.lastIndex - ERROR_WINDOW / 3, pattern.lastIndex + (2 * ERROR_WINDOW) / 3]);
    pattern.lastIndex += ERROR_WINDOW;
  }
  return keepWindows(text, [
    [0, length - tail - errors.length * ERROR_WINDOW],
    ...errors,
    [text.length - tail, text.length],
  ]);
}

export function clipLine(line: Line, length: number): void {
  if (line.state === 'shown' && line.text.length > length)
    rewrite(line, clip(line.text, Math.floor(length)), 'long-lines', true);
}

/** The largest size to which `sizes` can each be cut so that they sum to at most `total`. */
export function fairShare(sizes: readonly number[], total: number): number {
  let left = total;
  for (const [at, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = left / (sizes.length - at);
    if (size > share) return Math.max(0, Math.floor(share));
    left -= size;
  }
  return Number.POSITIVE_INFINITY;
}

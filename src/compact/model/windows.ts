import { clipMark } from '../../deliver/marks.js';
import { tokensIn } from '../size.js';

/** Groups texts, in order, into runs that each fit in one request. A text that is too large stands alone. */
export function windowsOf(texts: readonly string[], maxTokens: number): string[][] {
  const windows: string[][] = [];
  let room = Number.NEGATIVE_INFINITY;
  for (const text of texts) {
    const tokens = tokensIn(text) + 1;
    if (tokens > room) {
      windows.push([]);
      room = maxTokens;
    }
    windows.at(-1)?.push(text);
    room -= tokens;
  }
  return windows;
}

/** The start and end of a text that is too long to show the model whole. */
export function clip(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const half = Math.floor(maxLength / 2);
  const clipped = `${text.slice(0, half)} ${clipMark(text.length - 2 * half)} ${text.slice(-half)}`;
  // The way through bytes mends a character that was cut in two.
  return Buffer.from(clipped).toString();
}

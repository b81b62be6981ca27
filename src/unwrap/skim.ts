// A huge output is skimmed in one pass over its bytes. Only the lines that could be shown are ever decoded.

import { clipMark } from '../deliver/marks.js';
import type { Line } from '../model/line.js';
import { newLine } from './lines.js';

const WINDOW_BYTES = 256 * 1024;
const ERROR_WORD =
  /[Ee]rror|ERR|[Ff]ail|FAIL|[Ff]atal|FATAL|panic|xception|Traceback|##\[|" 5\d\d |status"?[=:] ?5\d\d/g;
const OPENING = { lines: 300, bytes: 32 * 1024 };
const ENDING = { lines: 2000, bytes: 192 * 1024 };
/** For rare lines and for errors, each. */
const ALLOWANCE = { lines: 5000, bytes: 768 * 1024 };
const LINES_AFTER_ERROR = 12;
const SAMPLES = { rare: 2, error: 20 };
const MAX_LINE_BYTES = 24 * 1024;
/** Templates are counted in a fixed table, so memory is flat however many there are. */
const TABLE_SIZE = 1 << 22;

/** The start, the end, errors with what follows them, and the first lines of each template. The rest are not read. */
export function skimLines(output: Buffer, firstLine = 1): Line[] {
  const lines: Line[] = [];
  const seen = new Uint8Array(TABLE_SIZE);
  const left = { rare: { ...ALLOWANCE }, error: { ...ALLOWANCE } };
  const endingStart = findEnding(output);
  const nextError = errorFinder(output);
  let errorAt = nextError(0);
  let following = 0;

  for (let start = 0, number = firstLine; start < output.length; number++) {
    // The template's hash: words with a digit are left out of it.
    let hash = 0;
    let word = 0;
    let hasDigit = false;
    let end = start;
    while (end < output.length) {
      const byte = output[end++] as number;
      if (byte > 0x20) {
        word = (Math.imul(word, 31) + byte) | 0;
        hasDigit ||= byte >= 0x30 && byte <= 0x39;
        continue;
      }
      if (!hasDigit) hash = (Math.imul(hash, 16777619) ^ word) | 0;
      word = 0;
      hasDigit = false;
      if (byte === 0x0a) break;
    }
    const isError = errorAt < end;
    if (isError) errorAt = nextError(end);
    const slot = (hash ^ (hash >>> 15) ^ Number(isError)) & (TABLE_SIZE - 1);
    const count = seen[slot] as number;
    if (count < 255) seen[slot] = count + 1;

    if (isError && count < SAMPLES.error) following = LINES_AFTER_ERROR + 1;
    const allowance = following > 0 ? left.error : count < SAMPLES.rare ? left.rare : undefined;
    following--;
    const atEdge = start >= endingStart || (number - firstLine < OPENING.lines && start < OPENING.bytes);
    if (atEdge || (allowance && allowance.lines > 0 && allowance.bytes > 0)) {
      if (allowance) {
        allowance.lines--;
        allowance.bytes -= Math.min(end - start, MAX_LINE_BYTES);
      }
      lines.push(decodeLine(output, lines.length, number, start, end));
    }
    start = end;
  }
  return lines;
}

function findEnding(output: Buffer): number {
  let start = output.length;
  for (let count = 0; count < ENDING.lines && start > 1 && output.length - start < ENDING.bytes; count++) {
    start = output.lastIndexOf(0x0a, start - 2) + 1;
  }
  return start;
}

/** Returns a function that gives the offset of the next error word from an offset that only grows. */
function errorFinder(output: Buffer): (from: number) => number {
  let windowStart = 0;
  let window = '';
  return (from) => {
    for (let at = from; at < output.length; at = windowStart + WINDOW_BYTES) {
      if (window === '' || at >= windowStart + WINDOW_BYTES) {
        windowStart = at;
        // Windows overlap by more than the longest word.
        window = output.toString('latin1', at, at + WINDOW_BYTES + 16);
      }
      ERROR_WORD.lastIndex = at - windowStart;
      if (ERROR_WORD.test(window)) return windowStart + ERROR_WORD.lastIndex - 1;
    }
    return output.length;
  };
}

function decodeLine(output: Buffer, index: number, number: number, start: number, end: number): Line {
  const textEnd = output[end - 1] === 0x0a ? end - 1 : end;
  if (textEnd - start <= MAX_LINE_BYTES)
    return newLine(output.toString('utf8', start, textEnd), index, number, start, end);
  const onCharacter = (at: number): number =>
    [at, at - 1, at - 2].find((index) => ((output[index] as number) & 0xc0) !== 0x80) ?? at - 3;
  const [headEnd, tailStart] = [onCharacter(start + 5000), onCharacter(textEnd - 2000)];
  const text = `${output.toString('utf8', start, headEnd)}${clipMark(tailStart - headEnd, 'bytes')}${output.toString('utf8', tailStart, textEnd)}`;
  return { ...newLine(text, index, number, start, end), changed: { mechanism: 'long-lines', lossy: true } };
}

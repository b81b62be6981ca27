// The parts of an output that a recall can ask for. All work on bytes, so what they give is exact.
import type { LineRange } from '../model/store.js';

const NEWLINE = 0x0a;

/** Calls `visit` with each line's number and its offsets, newline included, until it returns false. */
function eachLine(output: Buffer, visit: (line: number, start: number, end: number) => boolean): void {
  for (let line = 1, start = 0; start < output.length; line++) {
    const end = output.indexOf(NEWLINE, start) + 1 || output.length;
    if (!visit(line, start, end)) return;
    start = end;
  }
}

/** The lines of `ranges`, which are in order and do not overlap. */
export function linesIn(output: Buffer, ranges: readonly LineRange[]): Buffer {
  const kept: Buffer[] = [];
  let from = 0;
  eachLine(output, (line, start, end) => {
    const range = ranges[kept.length];
    if (line === range?.[0]) from = start;
    if (range && line >= range[0] && (line === range[1] || end === output.length))
      kept.push(output.subarray(from, end));
    return range !== undefined;
  });
  return Buffer.concat(kept);
}

/** The lines of `ranges` that match, each behind its number, as `grep -n` prints them. */
export function matchingLines(output: Buffer, ranges: readonly LineRange[], pattern: RegExp): Buffer {
  let kept = Buffer.alloc(0);
  let size = 0;
  let rangeAt = 0;
  eachLine(output, (line, start, end) => {
    if (line > (ranges[rangeAt]?.[1] ?? 0)) rangeAt++;
    const range = ranges[rangeAt];
    if (!range) return false;
    if (line < range[0] || !pattern.test(output.toString('utf8', start, end).replace(/\r?\n$/, ''))) return true;
    const label = `${line}:`;
    const needed = size + label.length + end - start;
    if (needed > kept.length) kept = Buffer.concat([kept], needed * 2);
    size += kept.write(label, size);
    size += output.copy(kept, size, start, end);
    return true;
  });
  return kept.subarray(0, size);
}

/** Characters from `start` up to but not including `end`, counted from 0 in Unicode code points. */
export function charactersIn(output: Buffer, start: number, end: number): Buffer {
  const advance = (from: number, characters: number): number => {
    let at = from;
    for (let count = 0; count < characters && at < output.length; count++) {
      at++;
      while (((output[at] ?? 0) & 0xc0) === 0x80) at++;
    }
    return at;
  };
  const from = advance(0, start);
  return output.subarray(from, advance(from, end - start));
}

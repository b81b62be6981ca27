// A huge output is skimmed: only the lines that could be shown become lines, so memory stays small.
import { isAscii } from 'node:buffer';
import { clipMark } from '../deliver/marks.js';
import type { Line } from '../model/line.js';
import { countLines } from '../model/pieces.js';
import { survey } from '../readers/odd.js';
import { BODY_LENGTH, newLine } from '../unwrap/lines.js';

const NEWLINE = 0x0a;
/** Small enough for the garbage collector to free each window while it is young. */
const WINDOW_BYTES = 32 * 1024;
const ERROR_WORD =
  /[Ee]rror|ERR|[Ff]ail|FAIL|[Ff]atal|FATAL|panic|xception|Traceback|##\[|" 5\d\d |status"?[=:] ?5\d\d/g;
const LINES_AFTER_ERROR = 12;
/** How many lines of each template are kept. */
const SAMPLES = { error: 20, other: 2 };
const LONG_LINE = { above: 24 * 1024, start: 5000, end: 2000 };

interface Allowance {
  lines: number;
  bytes: number;
}

const OPENING: Allowance = { lines: 300, bytes: 32 * 1024 };
const ENDING: Allowance = { lines: 2000, bytes: 192 * 1024 };
/** For errors, for odd lines and for the first lines of templates, each. */
const MIDDLE: Allowance = { lines: 5000, bytes: 768 * 1024 };

/** The start, the end, errors with what follows them, odd lines, and the first lines of each template. */
export function skimLines(output: Buffer, firstLine = 1): Line[] {
  const starts = lineStarts(output);
  const count = starts.length - 1;
  const startOf = (at: number): number => starts[at] as number;
  const decode = windowedDecoder(output);
  const textOf = (at: number): string => decode(startOf(at), Math.min(startOf(at + 1), startOf(at) + BODY_LENGTH));
  const { odd, templates } = survey({ length: count, at: textOf });

  const kept = new Set<number>();
  const keep = (places: Iterable<number>, allowance: Allowance): void => {
    let { lines, bytes } = allowance;
    for (const at of places) {
      if (lines-- <= 0 || bytes <= 0) return;
      bytes -= Math.min(startOf(at + 1) - startOf(at), LONG_LINE.above);
      kept.add(at);
    }
  };
  keep(range(0, count), OPENING);
  keep(range(count - 1, -1), ENDING);
  keep(
    odd.map(({ at }) => at),
    MIDDLE,
  );
  keep(firstOfEach(range(0, count), templates, SAMPLES.other), MIDDLE);
  keep(withFollowing(firstOfEach(errorLines(output, starts), templates, SAMPLES.error), count), MIDDLE);
  return [...kept]
    .sort((a, b) => a - b)
    .map((at, index) => decodeLine(output, index, firstLine + at, startOf(at), startOf(at + 1)));
}

/** The offset of each line, and then the output's end. */
function lineStarts(output: Buffer): Uint32Array {
  const starts = new Uint32Array(countLines(output) + 1);
  let count = 1;
  for (let offset = 0; offset < output.length; offset += WINDOW_BYTES) {
    const window = output.toString('latin1', offset, offset + WINDOW_BYTES);
    for (let at = window.indexOf('\n'); at >= 0; at = window.indexOf('\n', at + 1)) starts[count++] = offset + at + 1;
  }
  starts[starts.length - 1] = output.length;
  return starts;
}

/** For ranges that come in order. A native call for each of millions of lines would take most of a skim's time. */
function windowedDecoder(output: Buffer): (start: number, end: number) => string {
  let [from, to] = [0, 0];
  let ascii: string | undefined;
  return (start, end) => {
    if (start < from || end > to) {
      [from, to] = [start, start + WINDOW_BYTES];
      const window = output.subarray(from, to);
      ascii = isAscii(window) ? window.toString('latin1') : undefined;
    }
    return ascii?.slice(start - from, end - from) ?? output.toString('utf8', start, end);
  };
}

/** Up or down, without `to`. */
function* range(from: number, to: number): Generator<number> {
  for (let at = from; at !== to; at += Math.sign(to - from)) yield at;
}

function* firstOfEach(places: Iterable<number>, templates: Int32Array, samples: number): Generator<number> {
  const seen = new Map<number | undefined, number>();
  for (const at of places) {
    const before = seen.get(templates[at]) ?? 0;
    if (before >= samples) continue;
    seen.set(templates[at], before + 1);
    yield at;
  }
}

function* withFollowing(places: Iterable<number>, count: number): Generator<number> {
  let next = 0;
  for (const at of places) {
    const end = Math.min(at + 1 + LINES_AFTER_ERROR, count);
    yield* range(Math.max(at, next), end);
    next = end;
  }
}

/** The lines that hold an error word. One search of a large window is far quicker than one of each line. */
function* errorLines(output: Buffer, starts: Uint32Array): Generator<number> {
  let line = 0;
  for (let offset = 0; offset < output.length; offset += WINDOW_BYTES) {
    // Windows overlap by more than the longest word.
    for (const { index } of output.toString('latin1', offset, offset + WINDOW_BYTES + 16).matchAll(ERROR_WORD)) {
      if (offset + index < (starts[line] as number)) continue;
      while ((starts[line] as number) <= offset + index) line++;
      yield line - 1;
    }
  }
}

function decodeLine(output: Buffer, index: number, number: number, start: number, end: number): Line {
  const textEnd = output[end - 1] === NEWLINE ? end - 1 : end;
  const lineOf = (text: string): Line => newLine(text, index, number, start, end);
  if (textEnd - start <= LONG_LINE.above) return lineOf(output.toString('utf8', start, textEnd));

  const startsCharacter = (at: number): boolean => ((output[at] as number) & 0xc0) !== 0x80;
  const onCharacter = (at: number): number => [at, at - 1, at - 2].find(startsCharacter) ?? at - 3;
  const [from, to] = [onCharacter(start + LONG_LINE.start), onCharacter(textEnd - LONG_LINE.end)];
  const text =
    output.toString('utf8', start, from) + clipMark(to - from, 'bytes') + output.toString('utf8', to, textEnd);
  return { ...lineOf(text), changed: { mechanism: 'long-lines', lossy: true } };
}

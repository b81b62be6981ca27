import type { Choice } from './block.js';
import type { Mechanism } from './mechanisms.js';

/** Whole lines of the raw output. Offsets are in bytes, `end` is exclusive, and lines count from 1. */
export interface RawRange {
  start: number;
  end: number;
  firstLine: number;
  lineCount: number;
}

/** Shown byte for byte. */
export interface Verbatim extends RawRange {
  kind: 'verbatim';
}

/** Shown in another form. `text` ends in a newline, or is empty when a nearby piece speaks for these lines. */
export interface Rewritten extends RawRange {
  kind: 'rewritten';
  mechanism: Mechanism;
  text: string;
  /** Whether the form leaves something out. */
  lossy: boolean;
}

/** Left out, behind a mark. */
export interface Gap extends RawRange {
  kind: 'gap';
  mechanism: Mechanism;
  /** What the mark counts when that is not lines, such as "88 rows". */
  what?: string;
}

/** Left out because the agent already has it. `text` says where, and ends in a newline. */
export interface Pointer extends RawRange {
  kind: 'pointer';
  mechanism: Mechanism;
  text: string;
}

export type Piece = Verbatim | Rewritten | Gap | Pointer;

/** The result of `reduce`: pieces that cover the output once, in order. */
export interface Reduction {
  output: Buffer;
  pieces: Piece[];
  /** A built-in rule's name or a fixed category. It never holds the user's words. */
  family: string;
  /** Each block of the output with the form chosen for it. Absent when the output was not read. */
  choices?: readonly Choice[];
  /** A sentence for each reader that threw. Its lines were kept whole. */
  faults?: readonly string[];
}

const NEWLINE = 0x0a;
const WINDOW_BYTES = 64 * 1024;

export function leavesOut(piece: Piece): boolean {
  return piece.kind === 'rewritten' ? piece.lossy : piece.kind !== 'verbatim';
}

/** Counts no further than `max`. */
export function countLines(bytes: Buffer, max = Number.POSITIVE_INFINITY): number {
  let count = 0;
  // One native call a window is far quicker than a loop over the bytes that has not been compiled yet.
  for (let at = 0; at < bytes.length && count < max; at += WINDOW_BYTES) {
    const window = bytes.toString('latin1', at, at + WINDOW_BYTES);
    count += window.length - window.replaceAll('\n', '').length;
  }
  return bytes.length > 0 && bytes.at(-1) !== NEWLINE ? count + 1 : count;
}

export function untouched(output: Buffer, firstLine = 1): Piece[] {
  return [{ kind: 'verbatim', start: 0, end: output.length, firstLine, lineCount: countLines(output) }];
}

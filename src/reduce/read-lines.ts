// Chooses how to read an output into lines: whole, skimmed, or not at all.
import type { Call } from '../model/call.js';
import type { Line } from '../model/line.js';
import { type Part, printsSource } from '../model/part.js';
import { countLines } from '../model/pieces.js';
import { splitLines } from '../unwrap/lines.js';
import { skimLines } from './skim.js';

/** Logs and answers past the first limit are skimmed. Past the second, anything else is too, or stays exact. */
const SKIM_ABOVE = { bytes: 1.5 * 1024 * 1024, lines: 30_000 };
const MAX_WHOLE = { bytes: 12 * 1024 * 1024, lines: 150_000 };

/** Many times any budget. */
const HISTORY_START_BYTES = 500_000;
/** A longer line of JSON is a document, and not one record of many. */
const MAX_RECORD_BYTES = 8000;

export interface ReadLines {
  lines: Line[];
  /** The parts to read the lines by. Hits and rows cannot be counted in a skimmed output, so it has none of those. */
  parts: Part[];
  skimmed: boolean;
}

const isCounted = ({ output }: Part): boolean => output === 'search' || output === 'listing' || output === 'sql';

/** Undefined when the output is too large to read and must not be skimmed. */
export function readLines(output: Buffer, parts: Part[], call: Call, mayLeaveOut: boolean): ReadLines | undefined {
  const firstLine = call.continues?.firstLine;
  const inFull = (): ReadLines => ({ lines: splitLines(output, firstLine), parts, skimmed: false });

  const needsCounting = output.length > SKIM_ABOVE.lines && output.length <= MAX_WHOLE.bytes;
  const lineCount = needsCounting ? countLines(output, MAX_WHOLE.lines + 1) : 0;
  const exceeds = ({ bytes, lines }: typeof SKIM_ABOVE): boolean => output.length > bytes || lineCount > lines;
  if (!exceeds(SKIM_ABOVE)) return inFull();

  const holdsSource = parts.some(printsSource) || output.includes('diff --git ');
  const isJson = /^[{[]\s*["{[]/.test(output.toString('latin1', 0, 40));
  const maySkim = mayLeaveOut && !holdsSource && call.kind !== 'other' && !(isJson && call.mayBeParsed);
  const isHistory = maySkim && parts.every(({ output }) => output === 'history');
  // A skim would part files from their commit, and only the first commits are shown anyway.
  if (isHistory && exceeds(MAX_WHOLE)) return { lines: splitLines(startOf(output), firstLine), parts, skimmed: true };

  const isJsonLines = /^\{.*\}\r?\n\{/.test(output.toString('latin1', 0, MAX_RECORD_BYTES));
  const isBetterWhole = (isJson && !isJsonLines) || isHistory || parts.some(isCounted);
  if (!exceeds(MAX_WHOLE) && (isBetterWhole || !maySkim)) return inFull();
  if (!maySkim) return undefined;
  return {
    lines: skimLines(output, firstLine),
    parts: parts.map((part) => (isCounted(part) ? { ...part, output: 'answer' } : part)),
    skimmed: true,
  };
}

const startOf = (output: Buffer): Buffer => output.subarray(0, output.lastIndexOf(0x0a, HISTORY_START_BYTES) + 1);

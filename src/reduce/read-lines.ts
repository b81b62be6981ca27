// Chooses how to read an output into lines: whole, without its long routine stretches, skimmed, or not at all.

import type { Call } from '../model/call.js';
import type { Mechanism } from '../model/mechanisms.js';
import { type Part, printsSource } from '../model/part.js';
import { countLines } from '../model/pieces.js';
import { type Line, splitLines } from './lines.js';
import { routineTest } from './runs/labels.js';
import { skimLines } from './skim.js';

/** Logs and answers past the first limit are skimmed. Past the second, anything else is too, or stays exact. */
const SKIM_ABOVE = { bytes: 1.5 * 1024 * 1024, lines: 30_000 };
const MAX_WHOLE = { bytes: 12 * 1024 * 1024, lines: 150_000 };

export interface LineReader {
  read(): Line[];
  /** The parts to reduce the lines by. Hits and rows cannot be counted in a skimmed output, so it has none of those. */
  parts: Part[];
  skims: boolean;
}

/** Undefined when the output is too large to read and must not be skimmed. */
export function lineReader(
  output: Buffer,
  parts: Part[],
  call: Call,
  allows: (mechanism: Mechanism) => boolean,
): LineReader | undefined {
  const firstLine = call.continues?.firstLine;
  const holdsSource = parts.some(printsSource) || output.includes('diff --git ');
  const isRoutine = allows('routine') && !holdsSource ? routineTest(parts) : undefined;
  const whole = { read: () => splitLines(output, firstLine, isRoutine), parts, skims: false };

  const lineCount =
    output.length > SKIM_ABOVE.lines && output.length <= MAX_WHOLE.bytes ? countLines(output, MAX_WHOLE.lines + 1) : 0;
  const exceeds = ({ bytes, lines }: typeof SKIM_ABOVE): boolean => output.length > bytes || lineCount > lines;
  if (!exceeds(SKIM_ABOVE)) return whole;

  const isCounted = ({ output }: Part): boolean => output === 'search' || output === 'listing' || output === 'sql';
  const isJson = /^[{[]\s*["{[]/.test(output.toString('latin1', 0, 40));
  const maySkim = allows('ranking') && !holdsSource && call.kind !== 'other' && !(isJson && call.mayBeParsed);
  if (!maySkim || ((isJson || parts.some(isCounted)) && !exceeds(MAX_WHOLE)))
    return exceeds(MAX_WHOLE) ? undefined : whole;
  return {
    read: () => skimLines(output, firstLine),
    parts: parts.map((part) => (isCounted(part) ? { ...part, output: 'answer' } : part)),
    skims: true,
  };
}

// Some hosts list hits and files as lines of JSON. The readers know them as `grep` and `ls` print them.
import { attempt } from '../../attempt.js';
import type { Call } from '../../model/call.js';
import { type Piece, untouched } from '../../model/pieces.js';
import { isEnabled, type Settings } from '../../settings/settings.js';
import { habitsOf } from '../input.js';
import { linesOf, rawRangeOf, type ShownLine } from '../lines.js';
import { openingLinesOf } from './boilerplate.js';

/** A smaller result is left in the host's own form. */
const MIN_BYTES = { search: 5000, list: 2000 };

export interface PlainEntries {
  /** A line for each raw line after the host's opening. */
  text: Buffer;
  /** Turns pieces of that text into pieces of the raw output. */
  layOverRaw(pieces: readonly Piece[]): Piece[];
}

export function plainEntries(call: Call, output: Buffer, settings: Settings): PlainEntries | undefined {
  const isLargeList = (call.kind === 'search' || call.kind === 'list') && output.length >= MIN_BYTES[call.kind];
  const openingLines = isLargeList && isEnabled(settings, 'boilerplate') ? openingLinesOf(call, output) : 0;
  const lines = openingLines > 0 && linesOf({ output, pieces: untouched(output) });
  if (!lines) return undefined;

  const body = lines.slice(openingLines);
  const text = Buffer.from(body.map((line) => plainLine(call, line)).join(''));
  const overRaw = (piece: Piece): Piece => {
    const range = rawRangeOf(body, { from: piece.firstLine - 1, to: piece.firstLine - 1 + piece.lineCount });
    if (piece.kind !== 'verbatim') return { ...piece, ...range };
    const plain = text.toString('utf8', piece.start, piece.end);
    return { kind: 'rewritten', mechanism: 'boilerplate', text: plain, lossy: false, ...range };
  };
  const opening: Piece = { kind: 'verbatim', ...rawRangeOf(lines, { from: 0, to: openingLines }) };
  return { text, layOverRaw: (pieces) => [opening, ...pieces.map(overRaw)] };
}

function plainLine(call: Call, { shown }: ShownLine): string {
  const entry = shown.startsWith('{') ? attempt(() => JSON.parse(shown)) : undefined;
  const plain = entry && habitsOf(call).boilerplate?.plainEntry(entry);
  return `${plain === undefined || plain.includes('\n') ? shown.replace(/\n$/, '') : plain}\n`;
}

// Some hosts stamp every result with its times, and explain their numbering on every read.
import type { Call } from '../../model/call.js';
import { countLines, type Piece, type Reduction, type Rewritten } from '../../model/pieces.js';
import { habitsOf } from '../input.js';
import { linesOf, piecesWith } from '../lines.js';

/** A host's opening and its status line lie within this many bytes. */
const OPENING_BYTES = 200;

/** How many lines the host's opening takes. Zero for a result that does not start with it. */
export function openingLinesOf(call: Call, output: Buffer): number {
  const { boilerplate } = habitsOf(call);
  const start = output.toString('latin1', 0, OPENING_BYTES);
  if (!boilerplate || (call.kind === 'shell' && !boilerplate.commandStatus.test(start))) return 0;
  return countLines(Buffer.from(boilerplate.opening.exec(start)?.[0] ?? ''));
}

export function withoutBoilerplate(call: Call, fresh: Reduction): Piece[] {
  const openingLines = openingLinesOf(call, fresh.output);
  const lines = openingLines > 0 && linesOf(fresh);
  if (!lines) return fresh.pieces;
  const inReads = call.kind === 'read' ? habitsOf(call).boilerplate?.inReads : undefined;
  const dropped = lines.flatMap(({ shown, unit }, from) => {
    const isBoilerplate = unit.firstLine <= openingLines || inReads?.test(shown);
    if (unit.kind !== 'verbatim' || !isBoilerplate) return [];
    // All of the result itself still shows, and a recall note would suggest that it does not.
    const piece: Rewritten = { ...unit, kind: 'rewritten', mechanism: 'boilerplate', text: '', lossy: false };
    return [{ from, to: from + 1, piece }];
  });
  return piecesWith(lines, dropped);
}

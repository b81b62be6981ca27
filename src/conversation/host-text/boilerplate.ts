// Some hosts stamp every result, explain their numbering on every read, and list hits and files as lines of JSON.

import { attempt } from '../../attempt.js';
import type { Call } from '../../model/call.js';
import { countLines, type Piece, type Reduction, type Rewritten, untouched } from '../../model/pieces.js';
import { reduce } from '../../reduce/reduce.js';
import type { Settings } from '../../settings/settings.js';
import { habitsOf } from '../input.js';
import { linesOf, piecesWith, rawRangeOf, type ShownLine } from '../lines.js';

/** A host's opening and its status line lie within this many bytes. */
const OPENING_BYTES = 200;
/** A smaller result is left in the host's own form. */
const MIN_TRANSLATED_BYTES = { search: 5000, list: 2000 };

export function withoutBoilerplate(call: Call, fresh: Reduction, settings: Settings): Piece[] {
  const { boilerplate } = habitsOf(call);
  if (!boilerplate) return fresh.pieces;
  const start = fresh.output.toString('latin1', 0, OPENING_BYTES);
  const opening = boilerplate.opening.exec(start)?.[0];
  if (!opening || (call.kind === 'shell' && !boilerplate.commandStatus.test(start))) return fresh.pieces;

  const openingLines = countLines(Buffer.from(opening));
  const listsJson =
    (call.kind === 'search' || call.kind === 'list') && fresh.output.length >= MIN_TRANSLATED_BYTES[call.kind];
  const pieces = (listsJson && reduceAsPlainLines(call, fresh, settings, openingLines)) || fresh.pieces;
  const lines = linesOf({ ...fresh, pieces });
  if (!lines) return pieces;
  const dropped = lines.flatMap(({ shown, unit }, from) => {
    const isBoilerplate = unit.firstLine <= openingLines || (call.kind === 'read' && boilerplate.inReads.test(shown));
    if (unit.kind !== 'verbatim' || !isBoilerplate) return [];
    // All of the result itself still shows, and a recall note would suggest that it does not.
    const piece: Rewritten = { ...unit, kind: 'rewritten', mechanism: 'boilerplate', text: '', lossy: false };
    return [{ from, to: from + 1, piece }];
  });
  return piecesWith(lines, dropped);
}

/** Rewrites each line as `grep` or `ls` would print it, reduces that, and lays the pieces over the raw lines again. */
function reduceAsPlainLines(
  call: Call,
  fresh: Reduction,
  settings: Settings,
  openingLines: number,
): Piece[] | undefined {
  const lines = linesOf({ ...fresh, pieces: untouched(fresh.output) });
  if (!lines) return undefined;
  const body = lines.slice(openingLines);
  const plain = Buffer.from(body.map((line) => plainLine(call, line)).join(''));
  const reduced = reduce(call, plain, settings).pieces.map((piece): Piece => {
    const range = rawRangeOf(body, { from: piece.firstLine - 1, to: piece.firstLine - 1 + piece.lineCount });
    if (piece.kind !== 'verbatim') return { ...piece, ...range };
    const text = plain.toString('utf8', piece.start, piece.end);
    return { kind: 'rewritten', mechanism: 'boilerplate', text, lossy: false, ...range };
  });
  return [{ kind: 'verbatim', ...rawRangeOf(lines, { from: 0, to: openingLines }) }, ...reduced];
}

function plainLine(call: Call, { shown }: ShownLine): string {
  const entry = shown.startsWith('{') ? attempt(() => JSON.parse(shown)) : undefined;
  const plain = entry && habitsOf(call).boilerplate?.plainEntry(entry);
  return `${plain === undefined || plain.includes('\n') ? shown.replace(/\n$/, '') : plain}\n`;
}

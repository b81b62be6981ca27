// Antigravity stamps every result, explains its numbering on every read, and lists hits and files as lines of JSON.
import type { Call } from '../../model/call.js';
import { type Piece, type Reduction, untouched } from '../../model/pieces.js';
import { reduce } from '../../reduce/reduce.js';
import type { Settings } from '../../settings/settings.js';
import { type Line, linesOf, piecesWith, rawRangeOf } from '../lines.js';

const TOOLS = /^(?:view_file|run_command|grep_search|list_dir|find_by_name|write_to_file|\w*replace_file_content)$/;
const STAMPS = /^\t*Created At: [\dT:.+Z-]+\n\t*Completed At: [\dT:.+Z-]+\n/;
/** Before a command's output the stamps are the host's only if its status line follows. */
const STATUS = /^\s*The command /m;
const READ_NOTICE =
  /^(?:The following code has been modified to include a line number|The above content does NOT show the entire file)/;
/** A smaller result is left in the host's own form. */
const MIN_TRANSLATED_BYTES = { search: 5000, list: 2000 };

export function isFromAntigravity({ agent, tool = '', kind }: Call, output: Buffer): boolean {
  if (agent !== 'antigravity' && !TOOLS.test(tool)) return false;
  const start = output.toString('latin1', 0, 200);
  return STAMPS.test(start) && (kind !== 'shell' || STATUS.test(start));
}

export function tidyAntigravity(call: Call, fresh: Reduction, settings: Settings): Piece[] {
  const listsJson =
    (call.kind === 'search' || call.kind === 'list') && fresh.output.length >= MIN_TRANSLATED_BYTES[call.kind];
  const pieces = (listsJson && reduceAsPlainLines(call, fresh, settings)) || fresh.pieces;
  const lines = linesOf({ ...fresh, pieces });
  if (!lines) return pieces;
  const dropped = lines.flatMap(({ shown, unit }, from) => {
    const isBoilerplate = unit.firstLine <= 2 || (call.kind === 'read' && READ_NOTICE.test(shown));
    if (unit.kind !== 'verbatim' || !isBoilerplate) return [];
    // All of the result itself still shows, and a recall note would suggest that it does not.
    const piece: Piece = { ...unit, kind: 'rewritten', mechanism: 'boilerplate', text: '', lossy: false };
    return [{ from, to: from + 1, piece }];
  });
  return piecesWith(lines, dropped);
}

/** Rewrites each line as `grep` or `ls` would print it, reduces that, and lays the pieces over the raw lines again. */
function reduceAsPlainLines(call: Call, fresh: Reduction, settings: Settings): Piece[] | undefined {
  const lines = linesOf({ ...fresh, pieces: untouched(fresh.output) });
  if (!lines) return undefined;
  const body = lines.slice(2);
  const plain = Buffer.from(body.map(plainLine).join(''));
  const reduced = reduce(call, plain, settings).pieces.map((piece): Piece => {
    const range = rawRangeOf(body, { from: piece.firstLine - 1, to: piece.firstLine - 1 + piece.lineCount });
    if (piece.kind !== 'verbatim') return { ...piece, ...range };
    const text = plain.toString('utf8', piece.start, piece.end);
    return { kind: 'rewritten', mechanism: 'boilerplate', text, lossy: false, ...range };
  });
  return [{ kind: 'verbatim', ...rawRangeOf(lines, { from: 0, to: 2 }) }, ...reduced];
}

function plainLine({ shown }: Line): string {
  const plain = shown.startsWith('{') ? plainEntry(shown) : undefined;
  return `${plain === undefined || plain.includes('\n') ? shown.replace(/\n$/, '') : plain}\n`;
}

/** Undefined for an entry with other fields, which stays as it is. */
function plainEntry(json: string): string | undefined {
  try {
    const entry = JSON.parse(json);
    const fields = Object.keys(entry).join();
    if (fields === 'File,LineNumber,LineContent') return `${entry.File}:${entry.LineNumber}:${entry.LineContent}`;
    if (fields === 'name,sizeBytes') return `${entry.name} (${entry.sizeBytes} bytes)`;
    return fields === 'name,isDir' && entry.isDir === true ? `${entry.name}/` : undefined;
  } catch {
    return undefined;
  }
}

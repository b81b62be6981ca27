// A log inside a JSON string is reduced like any other. Its gaps have no line numbers of their own.

import { counted, mark } from '../../deliver/marks.js';
import { splitLines, toPieces } from '../lines.js';
import { reduceRun } from '../reducers/run.js';
import { isLogLine, looksLikeLog, readRun } from '../runs/read.js';
import type { Job } from '../span.js';

const MIN_LOG_LINES = 15;

/** Fits a text into about `length` characters if it is a log. Otherwise it returns undefined. */
export type LogShortener = (text: string, length: number) => string | undefined;

/** One for each pass over a document: what an earlier string showed is not shown again. */
export function logShortener(job: Job): LogShortener {
  let earlier = '';
  return (text, length) => {
    const output = Buffer.from(text);
    const span = { type: 'run' as const, lines: splitLines(output), parts: [], share: 1, room: length };
    if (span.lines.length < MIN_LOG_LINES) return undefined;
    const inner: Job = {
      ...job,
      call: { ...job.call, exit: null, continues: { firstLine: 1, earlier: Buffer.from(earlier) } },
    };
    const run = readRun(span, inner);
    if (!run.isCiLog && !(looksLikeLog(span.lines) && span.lines.slice(0, 3).some(isLogLine))) return undefined;
    reduceRun(span, inner, run, 'log');
    const shown = toPieces(span.lines).map((piece) => {
      if (piece.kind === 'gap') return `${mark(`${counted(piece.lineCount, 'line')} omitted`)}\n`;
      return piece.kind === 'verbatim' ? output.toString('utf8', piece.start, piece.end) : piece.text;
    });
    earlier = (earlier + shown.join('')).slice(-32_000);
    return shown.join('');
  };
}

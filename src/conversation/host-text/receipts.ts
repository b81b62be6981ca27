// An edit tool that echoes the agent's own change need only say where it went. Every line that goes is first
// checked against the call's arguments, so a formatter's change or a diagnostic stays.
import { counted, mark } from '../../deliver/marks.js';
import type { Piece, Reduction } from '../../model/pieces.js';
import { type AgentCall, pathOf, shortPath, succeeded } from '../input.js';
import { type Line, linesOf, piecesWith, type Replacement, rawRangeOf } from '../lines.js';
import { subjectOf } from '../subject.js';
import { echoedDiff } from './echoed-diff.js';
import { echoedSnippets } from './echoed-snippets.js';
import { type Echo, editsOf } from './edits.js';

const DIFF_START = /^(?:\[diff_block_start\]|@@ -\d)/;
const SNIPPET_START = /(?:Here is the updated code|on a snippet of the edited file):\n$/;
const FAILED = /^[ \t]*(?:<tool_use_error>|error\b|failed\b)/im;
const MAX_RANGES = 12;

export function withReceipts(call: AgentCall, fresh: Reduction): Piece[] {
  const path = pathOf(call);
  const edits = editsOf(call.input);
  const lines = path && succeeded(call) && edits.length > 0 && linesOf(fresh, subjectOf(call));
  if (!lines) return fresh.pieces;
  const start = lines.findIndex(({ shown }) => DIFF_START.test(shown) || SNIPPET_START.test(shown));
  const report = lines
    .slice(0, start + 1)
    .map(({ shown }) => shown)
    .join('');
  if (start < 0 || FAILED.test(report) || !namesPath(report, path)) return fresh.pieces;
  const echoes = SNIPPET_START.test(report) ? echoedSnippets(lines, start + 1, edits) : echoedDiff(lines, start, edits);
  return piecesWith(
    lines,
    echoes.map((echo) => receiptFor(lines, path, echo)),
  );
}

function namesPath(report: string, path: string): boolean {
  const [before, after] = report.split(path.replace(/^\.\//, ''));
  return after !== undefined && /(?:^|[\s/\\`'"])$/.test(before ?? '') && /^[.:]?[\s`'"]/.test(after);
}

function receiptFor(lines: readonly Line[], path: string, echo: Echo): Replacement {
  const { from, to, hunks, added, removed, ranges } = echo;
  const listed = ranges.slice(0, MAX_RANGES).join(' ') + (ranges.length > MAX_RANGES ? ' …' : '');
  const facts = [
    counted(hunks, 'hunk'),
    `+${added}${removed === undefined ? '' : ` -${removed}`} lines`,
    ...(listed ? [`now at ${listed}`] : []),
  ];
  const text = `${mark(`your edit to ${shortPath(path)}, as you wrote it: ${facts.join(', ')}`)}\n`;
  return {
    from,
    to,
    piece: { kind: 'rewritten', mechanism: 'receipts', lossy: true, text, ...rawRangeOf(lines, echo) },
  };
}

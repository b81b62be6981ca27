// An edit tool that echoes the agent's own change need only say where it went. Every line that goes is first
// checked against the call's arguments, so a formatter's change or a diagnostic stays.
import { counted, mark } from '../../deliver/marks.js';
import type { Piece, Reduction } from '../../model/pieces.js';
import { type AgentCall, editsOf, habitsOf, pathOf, shortPath, succeeded } from '../input.js';
import { linesOf, piecesWith, type Replacement, rawRangeOf, type ShownLine } from '../lines.js';
import { subjectOf } from '../subject.js';
import { echoedDiff } from './echoed-diff.js';
import { echoedSnippets } from './echoed-snippets.js';
import type { Echo } from './edits.js';

const HUNK_START = /^@@ -\d/;
const FAILED = /^[ \t]*(?:<tool_use_error>|error\b|failed\b)/im;
const MAX_RANGES = 12;

export function withReceipts(call: AgentCall, fresh: Reduction): Piece[] {
  const path = pathOf(call);
  const edits = editsOf(call);
  const lines = path && succeeded(call) && edits.length > 0 && linesOf(fresh, subjectOf(call));
  if (!lines) return fresh.pieces;
  const { beforeExcerpts, diffFrame } = habitsOf(call).echo ?? {};
  const startsDiff = ({ shown }: ShownLine): boolean => HUNK_START.test(shown) || shown.trimEnd() === diffFrame?.[0];
  const start = lines.findIndex((line) => startsDiff(line) || beforeExcerpts?.test(line.shown));
  const report = lines
    .slice(0, start + 1)
    .map(({ shown }) => shown)
    .join('');
  if (start < 0 || FAILED.test(report) || !namesPath(report, path)) return fresh.pieces;
  const echoes = beforeExcerpts?.test(report)
    ? echoedSnippets(lines, start + 1, edits)
    : echoedDiff(lines, start, edits, diffFrame);
  return piecesWith(
    lines,
    echoes.map((echo) => receiptFor(lines, path, echo)),
  );
}

function namesPath(report: string, path: string): boolean {
  const [before, after] = report.split(path.replace(/^\.\//, ''));
  return after !== undefined && /(?:^|[\s/\\`'"])$/.test(before ?? '') && /^[.:]?[\s`'"]/.test(after);
}

function receiptFor(lines: readonly ShownLine[], path: string, echo: Echo): Replacement {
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

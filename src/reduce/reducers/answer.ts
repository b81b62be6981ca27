// Output that no rule names. It may be source, so only what is positively recognised is touched until it is huge.
import { TOOL_TYPES } from '../../model/rule.js';
import { STRING } from '../../readers/json/tree.js';
import { foldSharedPath } from '../folds/paths.js';
import { foldRepeated } from '../folds/repeats.js';
import { foldTerminal } from '../folds/terminal.js';
import { logShortener } from '../json/embedded-logs.js';
import { shortenString } from '../json/sample.js';
import { type Line, rewrite, shownOf, shownSize } from '../lines.js';
import { clipLine, fairShare } from '../long-lines.js';
import { foldFrames } from '../runs/frames.js';
import { rankByNovelty } from '../runs/rank.js';
import { isLogLine, looksLikeLog, readRun } from '../runs/read.js';
import { closeSmallGaps, ESSENTIAL, select } from '../select.js';
import { LOCATION, pinFirstErrors, withoutNumbers } from '../signals.js';
import { budgetOf, CUT_SHARE, isUnknownReply, type Job, type Span } from '../span.js';
import { reduceRun } from './run.js';

const OPENING_SHARE = 0.3;
const ENDING_SHARE = 0.2;
const MIN_LINE_LENGTH = 400;
const MIN_TRACE_FRAMES = 4;
const MIN_TOOL_LINES = 3;
const JSON_ENTRY = new RegExp(`^(\\s*"[\\w-]+": ?)(${STRING})(,?)$`);

export function reduceAnswer(span: Span, job: Job): void {
  const { lines, parts } = span;
  // `pytest --collect-only` asks for the very lines that are otherwise routine.
  if (
    parts.length > 0 &&
    parts.every(({ rule, output }) => rule && output === 'answer' && TOOL_TYPES.includes(rule.output))
  ) {
    foldTerminal(lines, job);
    reduceOwnText(span, job);
    return;
  }
  const run = readRun(span, job);
  const isLog = run.isCiLog || looksLikeLog(lines);
  const toolLines = run.isCiLog
    ? lines
    : isLog
      ? lines.filter(isLogLine)
      : run.rules.some(({ detect }) => detect)
        ? run.recognised
        : [];
  if (toolLines.length < MIN_TOOL_LINES) {
    reduceOwnText(span, job);
    return;
  }

  // The tool's lines, from its first to its last, are a run. What surrounds them is still the program's own.
  const from = lines.indexOf(toolLines[0] as Line);
  let to = lines.lastIndexOf(toolLines.at(-1) as Line) + 1;
  // The last failure's details follow it.
  if (/^fail/.test(lines[to - 1]?.role ?? '')) while (lines[to]?.body) to++;
  // Between warnings or log lines, a script that worked may have printed its answer.
  const mayAnswer =
    parts.some(({ rule }) => rule?.output === 'answer') &&
    !job.call.exit &&
    !run.isCiLog &&
    !run.rules.some(({ output }) => output === 'tests');
  reduceRun({ ...span, lines: lines.slice(from, to) }, job, run, mayAnswer ? 'answer' : isLog ? 'log' : undefined);
  for (const own of [lines.slice(0, from), lines.slice(to)])
    reduceOwnText({ ...span, lines: own, room: span.room / 4 }, job);
}

function reduceOwnText(span: Span, job: Job): void {
  const { lines } = span;
  pinFirstErrors(lines, Boolean(job.call.exit));
  const hasTrace = lines.some(({ role }) => role === 'failure') && foldFrames(lines, false) >= MIN_TRACE_FRAMES;
  // A script that prints a trace and carries on means it to be read.
  if (hasTrace && job.call.exit) foldFrames(lines, job.allows('stack-frames'));
  if (hasTrace) foldRepeated(lines, job);
  cutIfHuge(span, job);
  closeSmallGaps(lines);
  if (hasTrace && job.allows('prefixes'))
    foldSharedPath(lines.filter(({ role, body }) => (role === 'detail' || role === 'quote') && LOCATION.test(body)));
}

/** Keeps the start, the end, errors and rare lines of a text that is over the answer budget. */
export function cutIfHuge(span: Span, job: Job): void {
  const { lines } = span;
  const whole = budgetOf({ ...span, share: 1 }, job, 'answer').soft;
  if (shownSize(lines) <= whole) return;
  foldRepeated(lines, job);
  if (shownSize(lines) <= whole || !job.allows('ranking') || (isUnknownReply(span, job) && !isJsonLines(lines))) return;

  const soft = whole * CUT_SHARE;
  const shown = shownOf(lines);
  const length = Math.max(
    MIN_LINE_LENGTH,
    fairShare(
      shown.map(({ text }) => text.length),
      soft * 0.9,
    ),
  );
  if (job.allows('long-lines')) shortenLongLines(shown, length, job);
  select(lines, { soft, hard: soft }, () => {
    for (const line of shown) line.role = line.role === 'failure' ? 'failure' : 'other';
    rankByNovelty(shown);
    // Scattered rows of a listing tell the reader nothing, so its two ends take all the room.
    const scale = span.type === 'listing' ? 1 / (OPENING_SHARE + ENDING_SHARE) : 1;
    rankEdge(shown, soft * OPENING_SHARE * scale);
    rankEdge(shown.toReversed(), soft * ENDING_SHARE * scale);
    const errors = new Map(
      shown.toReversed().flatMap((line) => (line.role === 'failure' ? [[withoutNumbers(line.body), line]] : [])),
    );
    for (const line of errors.values()) line.rank = Math.max(line.rank, ESSENTIAL - 10);
  });
}

const isJsonLines = (lines: readonly Line[]): boolean =>
  shownSize(lines.filter(({ body }) => body.startsWith('{"'))) > shownSize(lines) * 0.8;

/** JSON that a host has cut no longer parses, but its strings can still be told, and one may hold a log. */
function shortenLongLines(lines: readonly Line[], length: number, job: Job): void {
  const shortenLog = logShortener(job);
  for (const line of lines.filter(({ text }) => text.length > length)) {
    const [, key, value, end] = JSON_ENTRY.exec(line.text) ?? [];
    if (value) rewrite(line, key + shortenString(value, length, shortenLog) + end, 'long-lines', true);
    clipLine(line, length * (value ? 2 : 1));
  }
}

function rankEdge(lines: readonly Line[], size: number): void {
  let used = 0;
  for (const line of lines) {
    if (used > size) return;
    line.rank = ESSENTIAL + 10 - (10 * used) / size;
    used += line.text.length + 1;
  }
}

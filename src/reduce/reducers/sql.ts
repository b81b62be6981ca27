// SQL results: a long row set keeps its header, its first and last rows, and its true count.

import { counted } from '../../deliver/marks.js';
import { findFlag } from '../../plan/flags.js';
import { omit, shownSize } from '../lines.js';
import type { Job, Span } from '../span.js';
import { cutIfHuge } from './answer.js';
import { findResultSets } from './result-sets.js';

export const FIRST_ROWS = 12;
export const LAST_ROWS = 6;
const MAX_WHOLE_ROWS = 30;
const MAX_WHOLE_SIZE = 2000;
const MAX_HONOURED_LIMIT = 200;

const QUERY = /\b(?:select|table|values)\b/gi;
/** A schema, a query plan, or the rows that a write returns. */
const MUST_STAY =
  /\b(?:explain|describe|pragma\w*|returning|information_schema|pg_(?:catalog|tables|indexes|class|attribute|constraint|proc|views)|sqlite_(?:master|schema)|duckdb_\w+|summarize)\b|(?:^|[;\n])\s*(?:(?:desc|show)\b|\\[dlz]|\.(?:schema|tables|dump|indexes|fullschema))/i;
const SCHEMA_HEADER = /QUERY PLAN|\b(?:column_name|data_type|Nullable|select_type|opcode)\b|Field\W+Type/;

export const mustStayWhole = (query: string): boolean => MUST_STAY.test(query);

/** Whether `rows` rows of `size` characters may be sampled. An unseen query could hold any limit. */
export function maySample(query: string | undefined, rows: number, size: number): boolean {
  const limits = [...(query ?? '').matchAll(/\b(?:limit(?: +\d+ *,)?|top|fetch (?:first|next))\s+(\d+|[$:?`])/gi)].map(
    ([, limit]) => Number(limit) || MAX_HONOURED_LIMIT,
  );
  const askedFor =
    query === undefined ? MAX_HONOURED_LIMIT : Math.max(0, ...limits.filter((limit) => limit <= MAX_HONOURED_LIMIT));
  return rows > Math.max(MAX_WHOLE_ROWS, askedFor) && size > MAX_WHOLE_SIZE;
}

export function reduceSql(span: Span, job: Job): void {
  const { lines, parts } = span;
  const words = parts.flatMap(({ argv, stdinText = '' }) => [...argv.slice(1), stdinText]);
  const typed = words.join('\n');
  if (mustStayWhole(typed)) return;
  const statements = words.flatMap((word) => word.split(';')).filter((statement) => statement.match(QUERY)).length;
  // A client's own command can change the format, and a loop repeats the query.
  const isOnePlainSet =
    statements === 1 && !/(?:^|\n)\s*[.\\]\w/.test(typed) && !parts.some(({ unordered }) => unordered);
  const plainHasHeader = parts.some(({ words, flags }) =>
    words?.[0] === 'sqlite3'
      ? findFlag(flags, ['-header', '--header'])
      : !findFlag(flags, ['-t', '-N', '-noheader', '--skip-column-names', '--tuples-only']),
  );
  const sets = findResultSets(lines, isOnePlainSet, plainHasHeader);
  if (sets.length === 0 && statements > 0 && maySample(typed, lines.length, shownSize(lines))) cutIfHuge(span, job);

  const isWhole = !parts.some(({ cut }) => cut);
  for (const { header, rows, countsRows } of job.allows('row-sampling') ? sets : []) {
    if (
      SCHEMA_HEADER.test(header) ||
      !maySample(statements > 0 ? typed : undefined, rows.length, shownSize(rows.flat()))
    )
      continue;
    const middle = rows.slice(FIRST_ROWS, -LAST_ROWS);
    const hidden = middle.flat();
    for (const line of hidden) line.pinned = false;
    for (const line of hidden) omit(line, 'row-sampling');
    if (hidden[0] && countsRows)
      hidden[0].gapHolds = isWhole
        ? `${middle.length} of ${counted(rows.length, 'row')}`
        : counted(middle.length, 'row');
  }
}

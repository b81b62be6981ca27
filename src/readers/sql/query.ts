// What a query says about its result: whether a sample of the rows can answer it.

/** A sample is the first and last rows, and those unlike the rest. */
export const SAMPLE = { first: 12, last: 6, odd: 20 };
const MAX_WHOLE = { rows: 30, size: 2000 };
const MAX_HONOURED_LIMIT = 200;

const CATALOGUE =
  /information_schema|pg_(?:catalog|tables|indexes|class|attribute|constraint|proc|views)|sqlite_(?:master|schema)|duckdb_\w+/;
const ABOUT_THE_DATABASE = /explain|describe|pragma\w*|summarize/;
const CLIENT_COMMAND = /(?:desc|show)\b|\\[dlz]|\.(?:schema|tables|dump|indexes|fullschema)/;
const MUST_STAY = new RegExp(
  `\\b(?:${CATALOGUE.source}|${ABOUT_THE_DATABASE.source}|returning)\\b|(?:^|[;\\n])\\s*(?:${CLIENT_COMMAND.source})`,
  'i',
);
const LIMIT = /\b(?:limit(?: +\d+ *,)?|top|fetch (?:first|next))\s+(\d+|[$:?`])/gi;

export const ASKS_FOR_ROWS = /\b(?:select|table|values)\b/i;

/** A schema, a query plan, or the rows that a write returns. */
export const mustStayWhole = (query: string): boolean => MUST_STAY.test(query);

/** Whether `rows` rows of `size` characters may be sampled. A query that cannot be seen could hold any limit. */
export function maySample(query: string | undefined, rows: number, size: number): boolean {
  const limits = [...(query ?? '').matchAll(LIMIT)].map(([, limit]) => Number(limit) || MAX_HONOURED_LIMIT);
  const honoured = limits.filter((limit) => limit <= MAX_HONOURED_LIMIT);
  const askedFor = query === undefined ? MAX_HONOURED_LIMIT : Math.max(0, ...honoured);
  return rows > Math.max(MAX_WHOLE.rows, askedFor) && size > MAX_WHOLE.size;
}

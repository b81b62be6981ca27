// Rows that a SQL tool returns as a JSON array, bare or inside Supabase's untrusted-data wrapper.

import { counted } from '../../deliver/marks.js';
import { argumentOf } from '../../plan/tool-plan.js';
import { type Line, replace } from '../lines.js';
import { FIRST_ROWS, LAST_ROWS, maySample, mustStayWhole } from '../reducers/sql.js';
import type { Job } from '../span.js';
import { omittedEntry } from './sample.js';
import { isJson, type JsonNode, parseTree, writeTree } from './tree.js';

const WRAPPED_ROWS = /(<untrusted-data-[\w-]+>\s*)(\[.*\])(\s*<\/untrusted-data-)/s;

/** Returns whether the call ran a query, in which case its result needs no other reducer. */
export function reduceToolRows(lines: readonly Line[], { call, allows }: Job): boolean {
  const query = call.kind === 'other' && !call.mayBeParsed ? argumentOf(call, /^(?:query|sql|statement)$/i) : undefined;
  if (!query || !/^\s*(?:select|with|explain|show|insert|update|delete|describe)\b/i.test(query)) return false;
  const text = lines.map((line) => line.text).join('\n');
  const sampled = allows('row-sampling') ? sampleSqlRows(text, query) : text;
  if (sampled !== text) replace(lines, sampled, 'row-sampling', true);
  return true;
}

/** Returns `text` with its long row arrays sampled. Everything around them, the wrapper's warning included, stays. */
function sampleSqlRows(text: string, query: string): string {
  if (mustStayWhole(query) || !/^\s*(?:select|with|table)\b/i.test(query)) return text;
  const tree = isJson(text) ? parseTree(text) : undefined;
  if (!tree)
    return text.replace(WRAPPED_ROWS, (_, before, rows, after) =>
      isJson(rows) ? before + sampleSqlRows(rows, query) + after : before + rows + after,
    );
  const sampled = writeTree(sampleNode(tree, query));
  return sampled === writeTree(tree) ? text : sampled;
}

function sampleNode(node: JsonNode, query: string): JsonNode {
  if (typeof node === 'string')
    return node.includes('<untrusted-data-') ? JSON.stringify(sampleSqlRows(JSON.parse(node), query)) : node;
  const { open, entries } = node;
  if (open === '{' || entries.length <= 1)
    return { open, entries: entries.map(({ key, value }) => ({ key, value: sampleNode(value, query) })) };
  if (
    entries.some(({ value }) => typeof value === 'string') ||
    !maySample(query, entries.length, writeTree(node).length)
  )
    return node;
  const omitted = omittedEntry(`${entries.length - FIRST_ROWS - LAST_ROWS} of ${counted(entries.length, 'row')}`);
  return { open, entries: [...entries.slice(0, FIRST_ROWS), omitted, ...entries.slice(-LAST_ROWS)] };
}

// Rows that a SQL tool returns as a JSON array, bare or inside Supabase's untrusted-data wrapper.
import type { Call } from '../../model/call.js';
import { argumentOf } from '../../plan/tool-plan.js';
import { shortened, whole } from '../blocks.js';
import type { Finder, Reader } from '../reader.js';
import { maySample, mustStayWhole, SAMPLE } from '../sql/query.js';
import { keepEntries, oddEntries } from './sample.js';
import { isJson, type JsonNode, parseTree, writeTree } from './tree.js';

const WRAPPED_ROWS = /(<untrusted-data-[\w-]+>\s*)(\[.*\])(\s*<\/untrusted-data-)/s;
const STATEMENT = /^\s*(?:select|with|explain|show|insert|update|delete|describe)\b/i;
const READS_ROWS = /^\s*(?:select|with)\b/i;

function queryOf(call: Call): string | undefined {
  const query = call.kind === 'other' && !call.mayBeParsed ? argumentOf(call, /^(?:query|sql|statement)$/i) : undefined;
  return query && STATEMENT.test(query) ? query : undefined;
}

const sqlRowsReader: Reader = {
  type: 'sql',
  wrapping: 'none',
  read(lines, { call }) {
    const query = queryOf(call) ?? '';
    const text = lines.map((line) => line.text).join('\n');
    const sampled = READS_ROWS.test(query) && !mustStayWhole(query) ? sampleText(text, query) : text;
    if (sampled === text) return { blocks: [], budget: 'answer' };
    const rows = [shortened(lines, sampled, 'row-sampling')];
    const forms = [whole(lines, 'routine'), { name: 'sample', tier: 'must', rows, mechanism: 'row-sampling' }] as const;
    return { blocks: [{ kind: 'rows', lines, reason: 'the query set no small limit', forms }], budget: 'answer' };
  },
};

/** Claims all of the reply of a tool that was given a query. */
export const sqlRowsFinder: Finder = {
  reader: sqlRowsReader,
  find: (lines, { call }) => (queryOf(call) ? [lines] : []),
};

/** Everything around the long arrays of rows stays, the wrapper's warning included. */
function sampleText(text: string, query: string): string {
  const tree = isJson(text) ? parseTree(text) : undefined;
  if (!tree) {
    return text.replace(WRAPPED_ROWS, (wrapped, before, rows, after) =>
      isJson(rows) ? before + sampleText(rows, query) + after : wrapped,
    );
  }
  const sampled = writeTree(sampleNode(tree, query));
  return sampled === writeTree(tree) ? text : sampled;
}

function sampleNode(node: JsonNode, query: string): JsonNode {
  if (typeof node === 'string')
    return node.includes('<untrusted-data-') ? JSON.stringify(sampleText(JSON.parse(node), query)) : node;
  const { open, entries } = node;
  if (open === '{' || entries.length <= 1)
    return { open, entries: entries.map(({ key, value }) => ({ key, value: sampleNode(value, query) })) };
  const areRows = entries.every(({ value }) => typeof value !== 'string');
  if (!areRows || !maySample(query, entries.length, writeTree(node).length)) return node;

  const places = [...entries.keys()];
  const kept = [
    ...places.slice(0, SAMPLE.first),
    ...places.slice(-SAMPLE.last),
    ...oddEntries(node).slice(0, SAMPLE.odd),
  ];
  return { open, entries: keepEntries(node, kept, (count) => `${count} of ${entries.length} rows`) };
}

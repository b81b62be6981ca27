// Each finder picks out the runs of lines that are positively of one type, whatever surrounds them.
import type { Part } from '../model/part.js';
import { type Line, runsOf } from './lines.js';
import { jsonLength } from './reducers/json.js';
import { isTableHeader } from './reducers/table.js';
import { CI_PREFIX } from './runs/lanes.js';
import type { SpanType } from './span.js';

export interface Finder {
  type: SpanType;
  find(lines: readonly Line[], parts: readonly Part[]): Line[][];
}

/** It takes more lines to believe in a shape that no part of the line is known to print. */
const MIN_LINES = { planned: 4, guessed: 15 };
const MAX_ONE_LINE_DOCUMENTS = 8;

const ofType = (parts: readonly Part[], type: Part['output']): Part[] => parts.filter(({ output }) => output === type);
const minLines = (planned: readonly Part[]): number => (planned.length > 0 ? MIN_LINES.planned : MIN_LINES.guessed);

/** Collects the stretches that `lengthAt` finds, joining neighbours when `joins`. */
function scan(lines: readonly Line[], lengthAt: (line: Line, at: number) => number, joins = false): Line[][] {
  const ranges: [number, number][] = [];
  for (let at = 0; at < lines.length; ) {
    const length = lengthAt(lines[at] as Line, at);
    const previous = ranges.at(-1);
    if (length > 0 && joins && previous?.[1] === at) previous[1] += length;
    else if (length > 0) ranges.push([at, at + length]);
    at += length || 1;
  }
  return ranges.map(([from, to]) => lines.slice(from, to));
}

/** A line among many of its kind is a record of a log, not a document. */
function findJson(lines: readonly Line[]): Line[][] {
  const documents = scan(lines, ({ body }, at) => (body[0] === '{' || body[0] === '[' ? jsonLength(lines, at) : 0));
  return documents.length > MAX_ONE_LINE_DOCUMENTS && documents.every((document) => document.length === 1)
    ? []
    : documents;
}

/** In the middle of a run, JSON is more likely part of a failure or a log than the task's answer. */
function findJsonAtEdge(lines: readonly Line[]): Line[][] {
  const edges = [lines[0], lines.findLast(({ body }) => body !== '')];
  if (!/^[{[]/.test(edges[0]?.body ?? '') && !/[}\]]$/.test(edges[1]?.body ?? '')) return [];
  return findJson(lines).filter((document) => edges.includes(document[0]) || edges.includes(document.at(-1)));
}

function findTables(lines: readonly Line[], parts: readonly Part[]): Line[][] {
  return scan(lines, (line, at) => {
    if (!isTableHeader(line)) return 0;
    let end = at + 1;
    while (/\S {2,}\S/.test(lines[end]?.body ?? '') && !isTableHeader(lines[end] as Line)) end++;
    return end - at >= minLines(ofType(parts, 'table')) ? end - at : 0;
  });
}

export const FINDERS = {
  ciLogs: { type: 'run', find: (lines) => runsOf(lines, ({ body }) => CI_PREFIX.test(body)) },
  json: { type: 'json', find: findJson },
  jsonAtEdge: { type: 'json', find: findJsonAtEdge },
  tables: { type: 'table', find: findTables },
} satisfies Record<string, Finder>;

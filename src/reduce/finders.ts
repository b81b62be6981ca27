// Each finder picks out the runs of lines that are positively of one type, whatever surrounds them.
import type { Part } from '../model/part.js';
import { type Line, runsOf } from './lines.js';
import { readFileDiff, startsDiff } from './reducers/diff.js';
import { readHits, soughtWords } from './reducers/hits.js';
import { jsonLength } from './reducers/json.js';
import { isLongRow, pathRowReader } from './reducers/path-rows.js';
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

function findDiffs(lines: readonly Line[]): Line[][] {
  const lengthAt = (line: Line, at: number): number => {
    const file = startsDiff(line) ? readFileDiff(lines, at) : undefined;
    return file ? file.header.length + file.hunks.length : 0;
  };
  return scan(lines, lengthAt, true);
}

/** Changed lines whose header `tail` or the host has cut off. */
function findLooseHunks(lines: readonly Line[]): Line[][] {
  return runsOf(lines, ({ body }) => /^(?:[ +\\@-]|$)/.test(body)).filter((run) =>
    run.some(({ body }) => /^[+-]/.test(body)),
  );
}

function findHits(lines: readonly Line[], parts: readonly Part[], strict: boolean): Line[][] {
  const searches = ofType(parts, 'search');
  // A compiler's `a.c:3:9: error` has the same start.
  const candidates =
    searches.length > 0
      ? lines
      : lines.filter(({ body }) => /^[^\s:]+\.\w+:\d+:(?!\d| ?(?:\w*(?:rror|arning)|note)\b)/.test(body));
  if (candidates.length < minLines(searches)) return [];
  const hits = new Set(
    readHits(candidates, searches, strict || searches.length === 0).flatMap((hit) =>
      hit?.number === undefined ? [] : [hit.line],
    ),
  );
  const runs = scan(
    lines,
    (line, at) => Number(hits.has(line) || (line.body === '--' && hits.has(lines[at - 1] as Line))),
    true,
  );
  return runs.filter((run) => run.length >= minLines(searches));
}

/** Beside a read, a run counts only if it holds a word that was searched for. */
function findSoughtHits(lines: readonly Line[], parts: readonly Part[]): Line[][] {
  const words = soughtWords(ofType(parts, 'search'));
  return findHits(lines, parts, true).filter((run) =>
    run.some(({ body }) => words.some((word) => body.toLowerCase().includes(word))),
  );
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

/** With `roots`, a bare path counts only under a directory that the line asked to have listed. */
function findListings(lines: readonly Line[], parts: readonly Part[], roots?: readonly string[]): Line[][] {
  const planned = parts.filter(({ output, argv }) => output === 'listing' || argv[0] === 'git');
  const readPathRow = pathRowReader(planned);
  const isPath = (line: Line): boolean => {
    const row = line.body.includes('/') || line.body.includes('|') ? readPathRow(line) : undefined;
    if (!row) return false;
    const isAskedFor = roots?.some((root) => row.path.startsWith(root)) ?? true;
    return row.trail !== '' || (!row.path.includes(':') && (row.lead !== '' || isAskedFor));
  };
  return runsOf(lines, (line) => (isLongRow(line) ? 'long' : isPath(line))).filter(
    (run) => run.length > minLines(planned),
  );
}

function findTables(lines: readonly Line[], parts: readonly Part[]): Line[][] {
  return scan(lines, (line, at) => {
    if (!isTableHeader(line)) return 0;
    let end = at + 1;
    while (/\S {2,}\S/.test(lines[end]?.body ?? '') && !isTableHeader(lines[end] as Line)) end++;
    return end - at >= minLines(ofType(parts, 'table')) ? end - at : 0;
  });
}

const rootsOf = (parts: readonly Part[]): string[] =>
  ofType(parts, 'listing').flatMap(({ argv }) => argv.slice(1).filter((word) => /^[\w./~]/.test(word)));

export const FINDERS = {
  diffs: { type: 'diff', find: findDiffs },
  looseHunks: { type: 'exact', find: findLooseHunks },
  hits: { type: 'search', find: (lines, parts) => findHits(lines, parts, false) },
  soughtHits: { type: 'search', find: findSoughtHits },
  ciLogs: { type: 'run', find: (lines) => runsOf(lines, ({ body }) => CI_PREFIX.test(body)) },
  json: { type: 'json', find: findJson },
  jsonAtEdge: { type: 'json', find: findJsonAtEdge },
  listings: { type: 'listing', find: (lines, parts) => findListings(lines, parts) },
  askedListings: { type: 'listing', find: (lines, parts) => findListings(lines, parts, rootsOf(parts)) },
  tables: { type: 'table', find: findTables },
} satisfies Record<string, Finder>;

// Splits an output into sections, each for one reader. What may be a file read stays exact.
import type { Line } from '../model/line.js';
import { SOURCE_FILE } from '../model/names.js';
import { staysExact } from '../model/part.js';
import { type OutputType, TOOL_TYPES } from '../model/rule.js';
import { FINDERS } from '../reduce/finders.js';
import { reduceToolRows } from '../reduce/json/sql-rows.js';
import { reduceAnswer } from '../reduce/reducers/answer.js';
import { reduceDiff } from '../reduce/reducers/diff.js';
import { reduceHistory } from '../reduce/reducers/history.js';
import { reduceJson } from '../reduce/reducers/json.js';
import { reduceListing } from '../reduce/reducers/listing.js';
import { reduceRun } from '../reduce/reducers/run.js';
import { reduceSearch } from '../reduce/reducers/search.js';
import { reduceSql } from '../reduce/reducers/sql.js';
import { reduceTable } from '../reduce/reducers/table.js';
import { reduceRoutineOnly } from '../reduce/runs/routine.js';
import { runsOf } from '../runs-of.js';
import { type Region, splitAtEchoes } from './echoes.js';
import { exactReader } from './exact.js';
import { legacyFinder, legacyReader } from './legacy.js';
import type { Context, Finder, Reader, Section } from './reader.js';

const runReader = legacyReader('run', reduceRun);
const besideReadReader = legacyReader('routine', reduceRoutineOnly);
const ciLogFinder = legacyFinder(FINDERS.ciLogs, runReader);

const answerReader = legacyReader('answer', (span, job) => reduceToolRows(span.lines, job) || reduceAnswer(span, job));
const jsonReader = legacyReader('json', (span, job) => reduceToolRows(span.lines, job) || reduceJson(span, job));
const tableReader = legacyReader('table', reduceTable);
const sqlReader = legacyReader('sql', reduceSql);
const jsonFinder = legacyFinder(FINDERS.json, jsonReader);
const jsonAtEdgeFinder = legacyFinder(FINDERS.jsonAtEdge, jsonReader);
const tableFinder = legacyFinder(FINDERS.tables, tableReader);

const searchReader = legacyReader('search', reduceSearch);
const listingReader = legacyReader('listing', reduceListing);
const diffReader = legacyReader('diff', reduceDiff);
const historyReader = legacyReader('history', reduceHistory);
const diffFinder = legacyFinder(FINDERS.diffs, diffReader);
const looseHunkFinder = legacyFinder(FINDERS.looseHunks, exactReader);
const hitFinder = legacyFinder(FINDERS.hits, searchReader);
const soughtHitFinder = legacyFinder(FINDERS.soughtHits, searchReader);
const listingFinder = legacyFinder(FINDERS.listings, listingReader);
const askedListingFinder = legacyFinder(FINDERS.askedListings, listingReader);

/** How to read a region: what to look for in it, in order, and who reads the lines left over. */
interface Approach {
  finders: Finder[];
  rest: Reader;
}

/** A rule of dashes, as test runners draw them, is no sign of a diff. */
const MAY_BE_CHANGE = /^(?!-{4})[-+<>@]/;

export function sectionsOf(lines: readonly Line[], context: Context): Section[] {
  return splitAtEchoes(lines, context.parts).flatMap((region) => sectionsOfRegion(region, context));
}

function approachTo({ lines, parts }: Region): Approach {
  const has = (...types: readonly OutputType[]): boolean => parts.some(({ output }) => types.includes(output));
  const only = (...types: readonly OutputType[]): boolean => parts.every(({ output }) => types.includes(output));
  const when = (applies: boolean, finder: Finder): Finder[] => (applies ? [finder] : []);
  const changes = [diffFinder, ...when(has('diff', 'history'), looseHunkFinder)];

  const exact = parts.filter(staysExact);
  if (exact.length > 0) {
    // A patch, a saved listing or a machine format looks just like another tool's output. Source code does not.
    const readsSource = exact.every(
      ({ output, files = [] }) =>
        output === 'read' && files.length > 0 && files.every((file) => SOURCE_FILE.test(file)),
    );
    if (!readsSource)
      return {
        finders: when(has('log') && exact.every(({ argv }) => argv.length === 1), ciLogFinder),
        rest: exactReader,
      };
    const finders = [
      ...when(has('diff'), diffFinder),
      ...when(has('search'), soughtHitFinder),
      ...when(has('log'), ciLogFinder),
      ...when(has('listing'), askedListingFinder),
    ];
    return { finders, rest: has(...TOOL_TYPES) ? besideReadReader : exactReader };
  }
  if (parts.length === 0) return { finders: [], rest: exactReader };
  // A diff in a form that has no headers cannot be told from what surrounds it.
  const hasHeaders = lines.some(({ body }) => /^(?:diff -|--- )/.test(body));
  if (only('diff') || (has('diff') && !hasHeaders && lines.some(({ body }) => MAY_BE_CHANGE.test(body))))
    return { finders: changes, rest: exactReader };
  if (only('search')) return { finders: [], rest: searchReader };
  if (only('sql')) return { finders: [], rest: sqlReader };
  if (only('listing')) return { finders: changes, rest: listingReader };
  if (only('table')) return { finders: [jsonFinder], rest: tableReader };
  if (only('diff', 'history')) return { finders: [...changes, listingFinder], rest: historyReader };
  if (only(...TOOL_TYPES))
    return { finders: [...changes, jsonAtEdgeFinder, ...when(has('progress'), listingFinder)], rest: runReader };
  return { finders: [...changes, hitFinder, jsonFinder, listingFinder, tableFinder], rest: answerReader };
}

function sectionsOfRegion(region: Region, context: Context): Section[] {
  const { finders, rest } = approachTo(region);
  const within = { ...context, parts: region.parts };
  const found = new Map<Line, { reader: Reader }>();
  for (const { reader, find } of finders) {
    const free = found.size === 0 ? [region.lines] : runsOf(region.lines, (line) => !found.has(line));
    for (const run of free.flatMap((lines) => find(lines, within))) {
      const finding = { reader };
      for (const line of run) found.set(line, finding);
    }
  }
  const runs = found.size === 0 ? [region.lines] : runsOf(region.lines, (line) => found.get(line) ?? true);
  return runs.map((lines) => {
    const reader = found.get(lines[0] as Line)?.reader ?? rest;
    const isCatchAll = reader === answerReader || reader === diffReader;
    const own = isCatchAll ? [] : region.parts.filter(({ output }) => output === reader.type);
    return { reader, lines, parts: own.length > 0 ? own : region.parts };
  });
}

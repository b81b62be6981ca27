// Splits an output into sections, each for one reader. What may be a file read stays exact.
import type { Line } from '../model/line.js';
import { mayReadProgress, staysExact } from '../model/part.js';
import { type OutputType, TOOL_TYPES } from '../model/rule.js';
import { runsOf } from '../runs-of.js';
import { answerReader } from './answer.js';
import { looseHunkFinder, otherDiffFinder } from './changes.js';
import { type Region, splitAtEchoes } from './echoes.js';
import { exactReader } from './exact.js';
import { blameFinder } from './git/blame.js';
import { diffFinder, diffReader } from './git/diff.js';
import { historyFinder, historyReader } from './git/history.js';
import { jsonAtEdgeFinder, jsonFinder } from './json/json.js';
import { sqlRowsFinder } from './json/sql-rows.js';
import { listingFinder, listingReader, unknownRows } from './listing/listing.js';
import { logFinder } from './log/log.js';
import { splitAtReads } from './reach.js';
import type { Context, Finder, Reader, Section } from './reader.js';
import { planFinder, recordFinder } from './records/records.js';
import { redrawnFinder } from './redrawn.js';
import { ciLogFinder, runFinder, timedRunFinder, traceFinder } from './runs/find.js';
import { runReader } from './runs/reader.js';
import { hitFinder, searchReader } from './search/search.js';
import { sqlReader } from './sql/sql.js';
import { tableFinder, tableReader } from './table/table.js';
import { documentFinder, writingFinder } from './writing.js';

/** How to read a region: what to look for in it, in order, and who reads the lines left over. */
interface Approach {
  finders: Finder[];
  rest: Reader;
}

/** A rule of dashes, as test runners draw them, is no sign of a diff. */
const MAY_BE_CHANGE = /^(?!-{4})[-+<>@]/;

export function sectionsOf(lines: readonly Line[], context: Context): Section[] {
  const regions = splitAtEchoes(lines, context.parts).flatMap(splitAtReads);
  const sections = regions.flatMap((region) => sectionsOfRegion(region, context));
  return sections.map((section) => {
    let after = (section.lines.at(-1)?.index ?? 0) + 1;
    while (lines[after]?.body === '') after++;
    return { ...section, next: lines[after] };
  });
}

function approachTo({ lines, parts }: Region, { call }: Context): Approach {
  const has = (...types: readonly OutputType[]): boolean => parts.some(({ output }) => types.includes(output));
  const only = (...types: readonly OutputType[]): boolean => parts.every(({ output }) => types.includes(output));
  const when = (applies: boolean, finder: Finder): Finder[] => (applies ? [finder] : []);
  const changes = [diffFinder, otherDiffFinder, ...when(has('diff', 'history'), looseHunkFinder)];

  if (parts.length === 0) return { finders: [], rest: exactReader };
  if (has('read', 'machine', 'interactive')) {
    // What a script computes and runs has no words. It may be a read, but no file looks like a CI log.
    const isUnnamed = parts.filter(staysExact).every(({ argv }) => argv.length === 1);
    const mayBeProgress = parts.filter(staysExact).every(mayReadProgress);
    return {
      finders: [...when(has('log') && isUnnamed, ciLogFinder), ...when(mayBeProgress, redrawnFinder)],
      rest: exactReader,
    };
  }
  if (has('prose')) {
    const finders = [
      ...when(has('diff'), diffFinder),
      ...when(has('log'), ciLogFinder),
      ...when(!only('prose'), jsonAtEdgeFinder),
    ];
    return { finders, rest: exactReader };
  }
  if (only('blame')) return { finders: [blameFinder], rest: exactReader };
  // A diff in a form that has no headers cannot be told from what surrounds it.
  const hasHeaders = lines.some(({ body }) => /^(?:diff -|--- )/.test(body));
  if (only('diff') || (has('diff') && !hasHeaders && lines.some(({ body }) => MAY_BE_CHANGE.test(body))))
    return { finders: changes, rest: exactReader };
  if (only('search')) return { finders: when(call.kind === 'search', listingFinder), rest: searchReader };
  if (only('sql')) return { finders: [], rest: sqlReader };
  if (only('table')) return { finders: [jsonFinder, recordFinder], rest: tableReader };
  if (only('log'))
    return { finders: [...changes, ciLogFinder, timedRunFinder, jsonAtEdgeFinder, logFinder], rest: runReader };
  if (only('diff', 'history')) return { finders: changes, rest: historyReader };
  if (only('diff', 'listing'))
    return { finders: [...changes, { reader: answerReader, find: unknownRows }], rest: listingReader };
  if (only(...TOOL_TYPES))
    return { finders: [...changes, jsonAtEdgeFinder, ...when(has('progress'), listingFinder)], rest: runReader };
  const planned = [
    ...when(has('blame'), blameFinder),
    ...when(has('history'), historyFinder),
    ...when(has('search'), hitFinder),
  ];
  const byShape = [
    sqlRowsFinder,
    planFinder,
    documentFinder,
    recordFinder,
    timedRunFinder,
    runFinder,
    logFinder,
    traceFinder,
    jsonFinder,
    writingFinder,
    ...when(!has('search'), hitFinder),
    listingFinder,
    tableFinder,
  ];
  return { finders: [...changes, ...planned, ...byShape], rest: answerReader };
}

function sectionsOfRegion(region: Region, context: Context): Section[] {
  const { finders, rest } = approachTo(region, context);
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

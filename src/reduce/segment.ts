// Splits an output into spans, each for one reducer. What may be a file read stays exact.

import { SOURCE_FILE } from '../model/names.js';
import { type Part, staysExact } from '../model/part.js';
import { type OutputType, TOOL_TYPES } from '../model/rule.js';
import { FINDERS, type Finder } from './finders.js';
import { type Line, runsOf } from './lines.js';
import { startsDiff } from './reducers/diff.js';
import type { Span, SpanType } from './span.js';

/** Lines that only some of the line's parts can have printed. */
interface Region {
  lines: Line[];
  parts: Part[];
}

/** How to read a region: what to look for in it, in order, and what the lines left over are. */
interface Reading {
  finders: Finder[];
  rest: SpanType;
}

const MAX_PINNED_ECHOES = 50;
/** A rule of dashes, as test runners draw them, is no sign of a diff. */
const MAY_BE_CHANGE = /^(?!-{4})[-+<>@]/;

export function segment(lines: Line[], parts: readonly Part[]): Span[] {
  const spans = splitAtEchoes(lines, parts).flatMap(spansOf);
  const sizeOf = ({ lines }: Span): number => (lines.at(-1)?.end ?? 0) - (lines[0]?.start ?? 0);
  const totals = new Map<SpanType, number>();
  for (const span of spans) totals.set(span.type, (totals.get(span.type) ?? 0) + sizeOf(span));
  return spans.map((span, at) => ({
    ...span,
    share: sizeOf(span) / (totals.get(span.type) || 1),
    next: spans[at + 1]?.lines[0],
  }));
}

/** An `echo` whose text shows as often as it is echoed says where the parts before it end. */
function splitAtEchoes(lines: Line[], parts: readonly Part[]): Region[] {
  const markerOf = ({ echoes }: Part): string | undefined => echoes?.find((text) => text.trim());
  const printed = new Map<string | undefined, number[]>(
    parts.flatMap(({ echoes = [] }) => echoes.filter((text) => text.trim()).map((text) => [text, []])),
  );
  if (printed.size === 0) return [{ lines, parts: parts.filter(({ echoes }) => !echoes) }];
  for (const [at, { text }] of lines.entries()) printed.get(text)?.push(at);
  for (const places of printed.values())
    for (const at of places.slice(0, MAX_PINNED_ECHOES)) (lines[at] as Line).pinned = true;

  const inOrder = !parts.some(({ unordered }) => unordered);
  const regions: Region[] = [];
  let pending: Part[] = [];
  let from = 0;
  // Lines where no part should have printed came out of order, so any part may have printed them.
  const close = (end: number): void => {
    if (end > from)
      regions.push({
        lines: lines.slice(from, end),
        parts: pending.length > 0 ? pending : parts.filter(({ echoes }) => !echoes),
      });
    pending = [];
    from = end;
  };
  for (const part of parts) {
    const places = printed.get(markerOf(part)) ?? [];
    const isAnchor =
      inOrder &&
      places.length > 0 &&
      places.length === parts.filter((other) => markerOf(other) === markerOf(part)).length;
    const at = isAnchor ? places.find((place) => place >= from) : undefined;
    if (at !== undefined) {
      close(at);
      regions.push({ lines: lines.slice(at, at + 1), parts: [] });
      from = at + 1;
    } else if (!part.echoes) pending.push(part);
  }
  close(lines.length);
  return regions;
}

function readingOf({ lines, parts }: Region): Reading {
  const has = (...types: readonly OutputType[]): boolean => parts.some(({ output }) => types.includes(output));
  const only = (...types: readonly OutputType[]): boolean => parts.every(({ output }) => types.includes(output));
  const when = (...pairs: [boolean, Finder][]): Finder[] =>
    pairs.flatMap(([applies, finder]) => (applies ? [finder] : []));
  const changes = when([true, FINDERS.diffs], [has('diff', 'history'), FINDERS.looseHunks]);

  const exact = parts.filter(staysExact);
  if (exact.length > 0) {
    // A patch, a saved listing or a machine format looks just like another tool's output. Source code does not.
    const readsSource = exact.every(
      ({ output, files = [] }) =>
        output === 'read' && files.length > 0 && files.every((file) => SOURCE_FILE.test(file)),
    );
    if (!readsSource)
      return {
        finders: when([has('log') && exact.every(({ argv }) => argv.length === 1), FINDERS.ciLogs]),
        rest: 'exact',
      };
    const finders = when(
      [has('diff'), FINDERS.diffs],
      [has('search'), FINDERS.soughtHits],
      [has('log'), FINDERS.ciLogs],
      [has('listing'), FINDERS.askedListings],
    );
    return { finders, rest: has(...TOOL_TYPES) ? 'routine' : 'exact' };
  }
  if (parts.length === 0) return { finders: [], rest: 'exact' };
  // A diff in a form that has no headers cannot be told from what surrounds it.
  if (only('diff') || (has('diff') && !lines.some(startsDiff) && lines.some(({ body }) => MAY_BE_CHANGE.test(body))))
    return { finders: changes, rest: 'exact' };
  for (const type of ['search', 'sql'] as const) if (only(type)) return { finders: [], rest: type };
  if (only('listing')) return { finders: changes, rest: 'listing' };
  if (only('table')) return { finders: [FINDERS.json], rest: 'table' };
  if (only('diff', 'history')) return { finders: [...changes, FINDERS.listings], rest: 'history' };
  if (only(...TOOL_TYPES))
    return { finders: [...changes, FINDERS.jsonAtEdge, ...when([has('progress'), FINDERS.listings])], rest: 'run' };
  return { finders: [...changes, FINDERS.hits, FINDERS.json, FINDERS.listings, FINDERS.tables], rest: 'answer' };
}

function spansOf(region: Region): Span[] {
  const { finders, rest } = readingOf(region);
  const found = new Map<Line, { type: SpanType }>();
  for (const { type, find } of finders) {
    for (const free of found.size === 0 ? [region.lines] : runsOf(region.lines, (line) => !found.has(line))) {
      for (const run of find(free, region.parts)) {
        const finding = { type };
        for (const line of run) found.set(line, finding);
      }
    }
  }
  const runs = found.size === 0 ? [region.lines] : runsOf(region.lines, (line) => found.get(line) ?? true);
  return runs.map((lines) => {
    const type = found.get(lines[0] as Line)?.type ?? rest;
    const own = type === 'answer' || type === 'diff' ? [] : region.parts.filter(({ output }) => output === type);
    return { type, lines, parts: own.length > 0 ? own : region.parts, share: 1, room: Number.POSITIVE_INFINITY };
  });
}

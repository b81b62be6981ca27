// Fits large JSON into a budget: long strings are clipped and long arrays sampled, each with a mark in its place.

import { counted, mark } from '../../deliver/marks.js';
import { groupBy } from '../../group-by.js';
import { type Container, isJson, type JsonEntry, type JsonNode, writeTree } from '../../readers/json/tree.js';
import { clip } from '../long-lines.js';
import { ERROR_WORD } from '../signals.js';
import type { LogShortener } from './embedded-logs.js';

/** From gentle to harsh: the characters kept of a string, and the entries kept of a container. Text yields first. */
const STEPS = [
  [8000, 1000],
  [4000, 400],
  [2500, 200],
  [1600, 120],
  [1000, 100],
  [600, 80],
  [350, 60],
  [200, 40],
  [160, 24],
  [120, 12],
  [100, 6],
  [80, 3],
] as const;
/** An object with more keys than this is a collection, not a record. */
const MAX_RECORD_KEYS = 120;
/** An array inside another's items yields first: the jobs matter more than each job's steps. */
const INNER_SHARE = 12;
/** A long string that comes again keeps only enough of its start to be known by. */
const MIN_REPEAT_LENGTH = 300;
const REPEAT_START = 60;

export const omittedEntry = (what: string, inObject = false): JsonEntry => ({
  key: inObject ? '"…"' : '',
  value: JSON.stringify(mark(`${what} omitted`)),
});

export function sampleJson(tree: JsonNode, budget: number, newLogShortener: () => LogShortener): string {
  let json = '';
  for (const [length, count] of STEPS) {
    const shortenLog = newLogShortener();
    const said = new Set<string>();
    const onValue = (token: string): string => {
      if (said.has(token))
        return JSON.stringify(
          `${[...JSON.parse(token).slice(0, 200)].slice(0, REPEAT_START).join('')}${mark('same text as above')}`,
        );
      if (token.length > MIN_REPEAT_LENGTH && token.startsWith('"')) said.add(token);
      return shortenString(token, length, shortenLog);
    };
    json = writeTree(
      mapTree(tree, onValue, ({ open, entries }, inArray) =>
        sampleEntries(
          entries,
          open === '{' ? Math.max(count, MAX_RECORD_KEYS) : inArray ? Math.ceil(count / INNER_SHARE) : count,
          open === '{',
        ),
      ),
    );
    if (json.length <= budget) break;
  }
  return json;
}

/** `token` is a JSON value as written. Only a string over `length` changes. */
export function shortenString(token: string, length: number, shortenLog: LogShortener): string {
  if (token.length <= length || !token.startsWith('"') || !isJson(token)) return token;
  const text: string = JSON.parse(token);
  const shortened = shortenLog(text, length) ?? clip(text, length);
  return shortened === text ? token : JSON.stringify(shortened);
}

function mapTree(
  node: JsonNode,
  onValue: (token: string) => string,
  onEntries: (container: Container, inArray: boolean) => JsonEntry[],
  inArray = false,
): JsonNode {
  if (typeof node === 'string') return onValue(node);
  const entries = onEntries(node, inArray);
  const inner = inArray || (node.open === '[' && node.entries.length > 1);
  return {
    open: node.open,
    entries: entries.map(({ key, value }) => ({ key, value: mapTree(value, onValue, onEntries, inner) })),
  };
}

/** An entry's status-like values: the one failed job among the passed has a state of its own. */
function stateOf(node: JsonNode): string {
  if (typeof node === 'string') return '';
  return node.entries
    .map(({ key, value }) =>
      /stat|conclusion|result|outcome|level|severity|phase|error|ok"|success/i.test(key) && typeof value === 'string'
        ? value.slice(0, 20).replace(/\d{4,}/g, '')
        : '',
    )
    .join();
}

/** Keeps entries in a rare state, then the first and the last. */
function sampleEntries(entries: JsonEntry[], count: number, isObject: boolean): JsonEntry[] {
  if (entries.length <= count + 1) return entries;
  const byState = groupBy(entries.keys(), (at) => stateOf(entries[at]?.value ?? ''));
  const unusual = [...byState].sort(([, a], [, b]) => a.length - b.length).slice(0, -1);
  const rare = unusual.flatMap(([state, members]) =>
    members.slice(0, ERROR_WORD.test(state) ? count : Math.ceil(count / 4)),
  );
  const kept = new Set([0, entries.length - 1, ...rare.slice(0, 2 * count)]);
  for (let at = 1; kept.size < count; at++) kept.add(at);

  const sampled: JsonEntry[] = [];
  let next = 0;
  for (const at of [...kept].sort((a, b) => a - b)) {
    if (at > next) sampled.push(omittedEntry(counted(at - next, isObject ? 'key' : 'item'), isObject));
    sampled.push(entries[at] as JsonEntry);
    next = at + 1;
  }
  return sampled;
}

// Finds values in JSON text that is known to be valid. A request is mostly long strings, and a parser that builds a
// tree takes ten times as long as this, which jumps from quote to quote.
import type { Path } from '../json-text.js';

export interface Span {
  start: number;
  end: number;
}

export interface Splice extends Span {
  text: string;
}

/** A value that is asked for, or that holds one. */
interface Wanted extends Span {
  members?: Map<string | number, Wanted>;
}

const BACKSLASH = 0x5c;
const NOT_A_SEPARATOR = /[^\s,:]/g;
const SCALAR_END = /[\s,\]}]/g;
const QUOTE_OR_BRACKET = /["[\]{}]/g;

/** The span of the value at each path. The paths must exist. Of repeated keys the last counts, as in `JSON.parse`. */
export function spansOf(json: string, paths: readonly Path[]): Span[] {
  const root: Wanted = { start: 0, end: 0 };
  const spans = paths.map((path) => path.reduce(memberOf, root));
  walk(json, next(NOT_A_SEPARATOR, json, 0), root);
  return spans.map(({ start, end }) => ({ start, end }));
}

/** The splices must not overlap. */
export function splice(text: string, splices: readonly Splice[]): string {
  let result = '';
  let at = 0;
  for (const { start, end, text: replacement } of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(at, start) + replacement;
    at = end;
  }
  return result + text.slice(at);
}

/** Puts each piece of JSON text at its path, and keeps every other character. */
export function replaceAt(json: string, replacements: readonly { path: Path; json: string }[]): string {
  const paths = replacements.map(({ path }) => path);
  const splices = spansOf(json, paths).map(({ start, end }, at) => ({
    start,
    end,
    text: replacements[at]?.json as string,
  }));
  return splice(json, splices);
}

function memberOf(holder: Wanted, key: string | number): Wanted {
  const member = holder.members?.get(key) ?? { start: 0, end: 0 };
  holder.members ??= new Map();
  holder.members.set(key, member);
  return member;
}

/** Gives the end of the value at `start`. */
function walk(json: string, start: number, wanted?: Wanted): number {
  const opens = json[start] === '{' || json[start] === '[';
  const end = opens && wanted?.members ? walkMembers(json, start, wanted.members) : valueEnd(json, start);
  if (wanted) [wanted.start, wanted.end] = [start, end];
  return end;
}

function walkMembers(json: string, start: number, members: Map<string | number, Wanted>): number {
  let at = next(NOT_A_SEPARATOR, json, start + 1);
  for (let index = 0; json[at] !== '}' && json[at] !== ']'; index++) {
    let key: string | number = index;
    if (json[start] === '{') {
      const keyEnd = stringEnd(json, at);
      const spelled = json.slice(at + 1, keyEnd - 1);
      key = spelled.includes('\\') ? JSON.parse(`"${spelled}"`) : spelled;
      at = next(NOT_A_SEPARATOR, json, keyEnd);
    }
    at = next(NOT_A_SEPARATOR, json, walk(json, at, members.get(key)));
  }
  return at + 1;
}

function valueEnd(json: string, start: number): number {
  if (!'"[{'.includes(json[start] as string)) return next(SCALAR_END, json, start + 1);
  let depth = 0;
  let at = start;
  do {
    at = next(QUOTE_OR_BRACKET, json, at);
    if (json[at] === '"') at = stringEnd(json, at);
    else depth += '[{'.includes(json[at++] as string) ? 1 : -1;
  } while (depth > 0);
  return at;
}

function stringEnd(json: string, start: number): number {
  for (let quote = json.indexOf('"', start + 1); ; quote = json.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (json.charCodeAt(quote - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
}

/** Where the pattern, which matches one character, next does. */
function next(pattern: RegExp, json: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(json) ? pattern.lastIndex - 1 : json.length;
}

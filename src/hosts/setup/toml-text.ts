// Adds and removes one key of a TOML document, touching no other byte, so that removing it gives the file back.
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser';

export type Pair = AST.TOMLKeyValue;

/** A key with its value, wherever it stands: under a header, inside braces, or as a dotted key. */
export interface Member {
  path: string[];
  pair: Pair;
}

/** Ends the header of a table that rclm added, so that the header can go when its last key does. */
const OWN_HEADER = ' # added by rclm install';

/** The document's values. A byte-order mark is allowed. Throws unless the text is TOML. */
export const parseToml = (text: string): Record<string, unknown> => getStaticTOMLValue(topOf(text));

/** The keys of one table, in the file's order. */
export function membersOf(text: string, table: readonly string[]): Member[] {
  return allMembers(topOf(text)).filter(({ path }) => path.length === table.length + 1 && startsWith(path, table));
}

export const nameOf = ({ path }: Member): string => path.at(-1) ?? '';

export const stringOf = ({ pair: { value } }: Member): string | undefined =>
  value.type === 'TOMLValue' && value.kind === 'string' ? value.value : undefined;

/** Adds a last key to a table, in the form that the table has. Names must need no quotes. */
export function addMember(text: string, table: readonly string[], name: string, value: string): string {
  const top = topOf(text);
  const members = allMembers(top);
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const pairFrom = (depth: number): string => `${[...table.slice(depth), name].join('.')} = ${JSON.stringify(value)}`;

  const owner = members.findLast(({ path }) => startsWith(table, path));
  if (owner) {
    const braces = owner.pair.value;
    if (braces.type !== 'TOMLInlineTable') throw new Error(`"${owner.path.join('.')}" must be a table`);
    const last = braces.body.at(-1);
    const pair = pairFrom(owner.path.length);
    return last ? insert(text, last.range[1], `, ${pair}`) : insert(text, braces.range[0] + 1, pair);
  }
  const sibling = members.findLast(({ path, pair }) => startsWith(path, table) && depthOf(pair) <= table.length);
  if (sibling) return insert(text, lineEnd(text, sibling.pair.range[1]), eol + pairFrom(depthOf(sibling.pair)));
  const header = headersOf(top).find((found) => found.resolvedKey.join('.') === table.join('.'));
  if (header) return insert(text, lineEnd(text, header.range[1]), eol + pairFrom(table.length));

  const section = `[${table.join('.')}]${OWN_HEADER}${eol}${pairFrom(table.length)}`;
  const end = text.replace(/\r?\n$/, '').length;
  return isBlank(text) ? text + section + eol : insert(text, end, eol + eol + section);
}

/** Undoes `addMember`. */
export function removeMember(text: string, { pair }: Member): string {
  const { parent } = pair;
  if (parent.type === 'TOMLInlineTable') return removeFromBraces(text, pair, parent.body);
  const end = lineEnd(text, pair.range[1]);
  const isLastOfOwn = parent.type === 'TOMLTable' && parent.body.length === 1 && isOwnHeader(text, parent, pair);
  const start = isLastOfOwn ? parent.range[0] : pair.range[0];
  const [before, after] = [text.slice(0, start), text.slice(end)];
  if (isBlank(before)) return before + after.replace(/^\r?\n/, '');
  const lineStart = before.lastIndexOf('\n') + 1;
  return withoutLineBreaks(before.slice(0, lineStart), isLastOfOwn ? 2 : 1) + after;
}

/** Gives a key another name, in the quotes that it has. */
export function renameMember(text: string, { pair }: Member, name: string): string {
  const key = pair.key.keys.at(-1) as AST.TOMLBare | AST.TOMLQuoted;
  const quotes = key.type === 'TOMLQuoted' ? 1 : 0;
  return text.slice(0, key.range[0] + quotes) + name + text.slice(key.range[1] - quotes);
}

function removeFromBraces(text: string, pair: Pair, pairs: readonly Pair[]): string {
  const [start, end] = pair.range;
  const previousEnd = pairs[pairs.indexOf(pair) - 1]?.range[1];
  const followsComma = previousEnd !== undefined && text.slice(previousEnd, start).trim() === ',';
  if (followsComma) return text.slice(0, previousEnd) + text.slice(end);
  return text.slice(0, start) + text.slice(end).replace(/^\s*,[ \t]*/, '');
}

/** With a comment of the user's between the header and the key, the header stays. */
function isOwnHeader(text: string, { key }: AST.TOMLTable, pair: Pair): boolean {
  return text.slice(key.range[1], pair.range[0]).trimEnd() === `]${OWN_HEADER}`;
}

export function topOf(text: string): AST.TOMLTopLevelTable {
  try {
    return parseTOML(text.replace(/^\uFEFF/, ' '), { tomlVersion: 'latest' }).body[0];
  } catch (error) {
    if (error instanceof RangeError) throw new Error('it nests too deep');
    if (!(error instanceof ParseError)) throw error;
    throw new Error(`line ${error.lineNumber} is not valid TOML: ${error.message.toLowerCase()}`);
  }
}

export const headersOf = (top: AST.TOMLTopLevelTable): AST.TOMLTable[] =>
  top.body.filter((node) => node.type === 'TOMLTable');

function allMembers(top: AST.TOMLTopLevelTable): Member[] {
  const within = (pair: Pair, outer: readonly string[]): Member[] => {
    const path = [...outer, ...getStaticTOMLValue(pair.key)];
    const inner = pair.value.type === 'TOMLInlineTable' ? pair.value.body : [];
    return [{ path, pair }, ...inner.flatMap((next) => within(next, path))];
  };
  return top.body.flatMap((node) =>
    node.type === 'TOMLTable'
      ? node.body.flatMap((pair) => within(pair, node.resolvedKey.map(String)))
      : within(node, []),
  );
}

/** How many names of a key's path its header gives. A key inside braces counts as deeper than any. */
function depthOf({ parent }: Pair): number {
  if (parent.type === 'TOMLInlineTable') return Number.POSITIVE_INFINITY;
  return parent.type === 'TOMLTable' ? parent.resolvedKey.length : 0;
}

const startsWith = (path: readonly string[], start: readonly string[]): boolean =>
  start.every((name, at) => path[at] === name);

const insert = (text: string, at: number, added: string): string => text.slice(0, at) + added + text.slice(at);

const isBlank = (text: string): boolean => text.trim() === '';

function lineEnd(text: string, from: number): number {
  const length = text.slice(from).search(/\r?\n/);
  return length < 0 ? text.length : from + length;
}

function withoutLineBreaks(text: string, most: number): string {
  const length = text.endsWith('\r\n') ? 2 : Number(text.endsWith('\n'));
  return most === 0 ? text : withoutLineBreaks(text.slice(0, text.length - length), most - 1);
}

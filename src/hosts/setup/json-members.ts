// Adds and removes one member of a JSON document, touching no other byte. `modify` of jsonc-parser reformats the
// lines around an edit, so that removing an entry would not give the file back.
import { createScanner, type Node } from 'jsonc-parser';
import { parseJsonTree, sourceOf } from '../../json-text.js';

/** Comments, trailing commas and a byte-order mark are allowed. Throws unless the text is one object. */
export function parseObject(text: string): Node {
  const root = parseJsonTree(text.replace(/^\uFEFF/, ' '), { allowTrailingComma: true });
  if (root.type !== 'object') throw new Error('it must hold one JSON object');
  return root;
}

/** Of two equal keys the last counts, as in `JSON.parse`. */
export function valueAt(node: Node | undefined, [key, ...rest]: readonly string[]): Node | undefined {
  if (key === undefined) return node;
  const property =
    node?.type === 'object' ? node.children?.findLast(({ children }) => children?.[0]?.value === key) : undefined;
  return valueAt(property?.children?.[1], rest);
}

/** Adds a last member to an array, or with `key` to an object, in the style of those that are there. */
export function append(text: string, container: Node, key: string | undefined, value: unknown): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const close = container.offset + container.length - 1;
  const contentEnd = text.slice(0, close).trimEnd().length;
  const last = container.children?.at(-1);
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const isOneLine = !sourceOf(text, container).includes('\n');
  const indent =
    last && startsLine(text, last.offset) ? indentAt(text, last.offset) : indentAt(text, container.offset) + unit;
  const member =
    last && isOneLine
      ? ` ${label}${JSON.stringify(value)}`
      : `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll('\n', eol + indent);

  if (!last) {
    const ending = isOneLine ? eol + indentAt(text, container.offset) : text.slice(contentEnd, close);
    return text.slice(0, contentEnd) + member + ending + text.slice(close);
  }
  const lastEnd = last.offset + last.length;
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, contentEnd)}${member},${text.slice(contentEnd)}`;
  return `${text.slice(0, lastEnd)},${text.slice(lastEnd, contentEnd)}${member}${text.slice(contentEnd)}`;
}

/** Removes an array's item or an object's property, with one comma and the space before it. */
export function remove(text: string, member: Node): string {
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const ownComma = commaAfter(text, member);
  const end = member.offset + member.length;
  const after = ownComma === undefined ? text.slice(end) : text.slice(end, ownComma) + text.slice(ownComma + 1);
  let before = text.slice(0, member.offset);
  // The line break before it stays where it ends a comment and more follows on the member's line.
  const endsComment = startsLine(text, member.offset) && /\/\/.*$/.test(before.trimEnd().split('\n').at(-1) ?? '');
  if (!endsComment || /^[ \t]*\r?\n/.test(after)) before = before.trimEnd();
  const previousComma = ownComma === undefined && previous ? commaAfter(text, previous) : undefined;
  if (previousComma !== undefined) before = before.slice(0, previousComma) + before.slice(previousComma + 1);
  return before + after;
}

function commaAfter(text: string, { offset, length }: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset + length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

const lineUpTo = (text: string, offset: number): string => text.slice(text.lastIndexOf('\n', offset) + 1, offset);
const startsLine = (text: string, offset: number): boolean => lineUpTo(text, offset).trim() === '';
const indentAt = (text: string, offset: number): string => /^[ \t]*/.exec(lineUpTo(text, offset))?.[0] ?? '';

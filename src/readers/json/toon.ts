import { decode, encode, rawString } from '@toon-format/toon';
import { isJson, type JsonNode, parseTree } from './tree.js';

const isNumber = (token: string): boolean => /^[-\d]/.test(token);

/**
 * JSON text as TOON, with every number spelled as it was. Undefined for anything that would not decode back to the
 * same values in the same order: repeated keys, rows whose keys are ordered differently, `-0`. It may not be shorter.
 */
export function toToon(json: string): string | undefined {
  try {
    const tree = isJson(json) ? parseTree(json) : undefined;
    if (tree === undefined) return undefined;
    const toon = encode(withSpelledNumbers(tree));
    return JSON.stringify(decode(toon)) === canonical(tree) ? toon : undefined;
  } catch {
    return undefined;
  }
}

function withSpelledNumbers(node: JsonNode): unknown {
  if (typeof node === 'string') return isNumber(node) ? rawString(node) : JSON.parse(node);
  if (node.open === '[') return node.entries.map(({ value }) => withSpelledNumbers(value));
  return Object.fromEntries(node.entries.map(({ key, value }) => [JSON.parse(key), withSpelledNumbers(value)]));
}

/** As `JSON.stringify` writes it, except that `-0`, an overflow and a repeated key stay unlike anything that it writes. */
function canonical(node: JsonNode): string {
  if (typeof node !== 'string') {
    const entries = node.entries.map(({ key, value }) => `${key && `${canonical(key)}:`}${canonical(value)}`);
    return node.open === '[' ? `[${entries}]` : `{${entries}}`;
  }
  if (isNumber(node)) return Object.is(Number(node), -0) ? node : String(Number(node));
  return node.includes('\\') ? JSON.stringify(JSON.parse(node)) : node;
}

// JSON as a tree of its own spellings: `JSON.parse` would round large numbers and reorder numeric keys.

/** A string, number or keyword as written, or a container. An object's entries carry their keys. */
export type JsonNode = string | Container;

export interface Container {
  open: '{' | '[';
  entries: JsonEntry[];
}

export interface JsonEntry {
  /** As written, with its quotes. Empty in an array. */
  key: string;
  value: JsonNode;
}

/** Far above real data. Deeper JSON only loses its whitespace. */
const MAX_DEPTH = 200;

export const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/.source;
const TOKEN = new RegExp(`${STRING}|[{}[\\]]|[^\\s"{}[\\],:]+`, 'g');
/** Strings are kept, and one space before a string that holds a slash, as `spaced` writes it. Other space goes. */
const KEPT_OR_SPACE = new RegExp(`((?: (?="[^"/]*/))?${STRING})|\\s+(?= ")|\\s+`, 'g');

export function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** A value with a path or URL keeps a space before it, so that it stands apart from its key. */
const spaced = (value: string): string => (value.includes('/') ? ` ${value}` : value);

export function minify(json: string): string {
  return /\s/.test(json) ? json.replace(KEPT_OR_SPACE, '$1') : json;
}

/** `json` must be valid. */
export function parseTree(json: string): JsonNode | undefined {
  const root: Container = { open: '[', entries: [] };
  const open: Container[] = [root];
  let key = '';
  for (const [token] of json.matchAll(TOKEN)) {
    const parent = open.at(-1) ?? root;
    if (token === '}' || token === ']') open.pop();
    else if (parent.open === '{' && key === '') key = token;
    else {
      const value: JsonNode = token === '{' || token === '[' ? { open: token, entries: [] } : token;
      parent.entries.push({ key, value });
      key = '';
      if (typeof value !== 'string' && open.push(value) > MAX_DEPTH) return undefined;
    }
  }
  return root.entries[0]?.value;
}

export function writeTree(node: JsonNode): string {
  if (typeof node === 'string') return spaced(node);
  const entries = node.entries.map(({ key, value }) => `${key && `${key}:`}${writeTree(value)}`);
  return `${node.open}${entries.join(',')}${node.open === '{' ? '}' : ']'}`;
}

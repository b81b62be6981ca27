// Tolerant views of parsed JSON: a value of another type reads as empty.

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const fields = (value: unknown): Fields => (isFields(value) ? value : {});

export const text = (value: unknown): string => (typeof value === 'string' ? value : '');

export const records = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isFields) : []);

export const wholeNumber = (value: unknown): number | null => (Number.isInteger(value) ? (value as number) : null);

/** Undefined when the text is not JSON. `trim` also drops a byte-order mark. */
export function parseJson(source: string): unknown {
  try {
    return JSON.parse(source.trim());
  } catch {
    return undefined;
  }
}

/** The text of a message's content, which is a string or an array of blocks. */
export function contentText(content: unknown): string {
  if (typeof content === 'string') return content;
  const blocks = records(content)
    .map((block) => text(block.text ?? block.thinking))
    .filter(Boolean);
  return blocks.map((block, at) => (at === blocks.length - 1 || block.endsWith('\n') ? block : `${block}\n`)).join('');
}

export const holdsImage = (content: unknown): boolean =>
  records(content).some(({ type, inlineData }) => type === 'image' || type === 'input_image' || isFields(inlineData));

/** Tools' arguments are a few levels deep. Far deeper ones would overflow the stack of whatever walks them. */
const MAX_DEPTH = 100;

export function nestsTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === MAX_DEPTH || Object.values(value).some((inner) => nestsTooDeep(inner, depth + 1));
}

/** Every string in a call's arguments, one to a line. */
export function stringsIn(value: unknown): string {
  return typeof value === 'object' && value !== null ? Object.values(value).map(stringsIn).join('\n') : text(value);
}

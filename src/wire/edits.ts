// Makes the same few changes to a body that was given as a value or as text. Everything else is carried over.
import type { Path } from '../json-text.js';
import { replaceAt, type Span, spansOf, splice } from './spans.js';

export interface Edit {
  /** From the message. */
  path: Path;
  value: unknown;
}

/** A message of the new body: one of the old ones with some of its values replaced, or a new one. */
export type NewMessage = { index: number; edits: Edit[] } | { message: unknown };

/** Copies only the objects on the way to a change. The rest is shared with `body`. */
export function editValue<Body>(body: Body, listPath: Path, messages: readonly NewMessage[]): Body {
  if (messages.length === 0) return body;
  const old = listPath.reduce((value: unknown, key) => Object(value)[key], body) as unknown[];
  const list = messages.map((message) =>
    'index' in message
      ? message.edits.reduce((holder, { path, value }) => withValue(holder, path, value), old[message.index])
      : message.message,
  );
  return withValue(body, listPath, list) as Body;
}

function withValue(holder: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const child = withValue(Object(holder)[key], rest, value);
  return Array.isArray(holder) ? holder.with(Number(key), child) : { ...Object(holder), [key]: child };
}

/** `count` is the number of messages that the text holds. */
export function editText(json: string, listPath: Path, count: number, messages: readonly NewMessage[]): string {
  const paths = Array.from({ length: count }, (_, index) => [...listPath, index]);
  const spans = spansOf(json, paths);
  const [first] = spans;
  const last = spans.at(-1);
  if (!first || !last) return json;
  const separatorBefore = (index: number): string => {
    const [previous, span] = [spans[index - 1], spans[index]];
    return previous && span ? json.slice(previous.end, span.start) : '';
  };
  const list = messages.map((message) => {
    if (!('index' in message)) return separatorBefore(1) + JSON.stringify(message.message);
    const { start, end } = spans[message.index] as Span;
    const replacements = message.edits.map(({ path, value }) => ({ path, json: JSON.stringify(value) }));
    return separatorBefore(message.index) + replaceAt(json.slice(start, end), replacements);
  });
  return splice(json, [{ start: first.start, end: last.end, text: list.join('') }]);
}

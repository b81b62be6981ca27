import { type Frame, split } from '../frames.js';

/** OpenCode ends a command's output with a block of its own when it timed out or was aborted. */
export const opencodeShell = (text: string): Frame | undefined =>
  split(text, /^/, /(?:\n\n<(\w+_metadata)>\n[^<]*<\/\1>)?$/);

export function opencodeRead(text: string): Frame | undefined {
  const head = /^<path>.*<\/path>\n<type>file<\/type>\n<content>\n/.exec(text)?.[0];
  // Each line of the file has a number, so the first empty line ends it.
  const end = text.indexOf('\n\n');
  if (!head || end < head.length) return undefined;
  return { head, body: text.slice(head.length, end + 1), tail: text.slice(end + 1) };
}

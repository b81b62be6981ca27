import type { Line } from '../model/line.js';

/** Text under both of these sizes is shown: a mark in its place would cost the reader more than it saves. */
export const SLIVER = { lines: 4, characters: 200 };

export function isSliver(lines: readonly Line[]): boolean {
  let [written, characters] = [0, 0];
  for (const { text, body } of lines) {
    if (body !== '') written++;
    characters += text.length + 1;
    if (written >= SLIVER.lines || characters >= SLIVER.characters) return false;
  }
  return true;
}

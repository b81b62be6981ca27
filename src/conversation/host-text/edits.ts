// What an edit tool's echo of the agent's own change amounts to.
import type { Span } from '../lines.js';

/** Lines that only repeat what the agent wrote. */
export interface Echo extends Span {
  hunks: number;
  added: number;
  /** Unknown for a file that was written whole. */
  removed?: number;
  /** In the edited file; empty where the echo has no numbers. */
  ranges: string[];
}

/** Whether `lines` are whole lines of `text`, one after the other. */
export const holdsLines = (text: string, lines: readonly string[]): boolean =>
  lines.length === 0 || `\n${text}\n`.includes(`\n${lines.join('\n')}\n`);

export const lineRange = (first: number, count: number): string =>
  count > 1 ? `${first}-${first + count - 1}` : `${first}`;

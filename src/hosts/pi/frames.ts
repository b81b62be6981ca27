import { type Frame, split, withStatus } from '../frames.js';

export function piShell(text: string): Frame | undefined {
  const frame = split(text, /^/, /(?:\n\nCommand (?:exited with code -?\d+|timed out after .*|aborted))?$/);
  return withStatus(frame, /code (-?\d+)/, /timed out|aborted/);
}

/** A read, search or listing, which ends with a notice when there is more. */
export const piFileTool = (text: string): Frame | undefined =>
  split(text, /^/, /(?:\n\n\[[^\n]*(?:to continue|limit|truncated)[^\n]*\])?$/);

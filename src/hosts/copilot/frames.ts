import { type Frame, split, withStatus } from '../frames.js';

/** The host has a reducer of its own for a few tools. */
export const COMPACTED = 'Shell output was automatically compacted.';

export function copilotShell(text: string): Frame | undefined {
  const frame = split(text, /^/, /\n<(?:shellId: \S+ completed|exited) with exit code -?\d+>$/);
  return withStatus(frame, /code (-?\d+)>/);
}

import { type Frame, split, withStatus } from '../frames.js';

export function copilotShell(text: string): Frame | undefined {
  const frame = split(text, /^/, /\n<(?:shellId: \S+ completed|exited) with exit code -?\d+>$/);
  return withStatus(frame, /code (-?\d+)>/);
}

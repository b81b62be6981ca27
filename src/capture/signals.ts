import { attempt } from '../attempt.js';
import { descendantsOf, isInForeground } from '../processes.js';
import { isTerminal } from './reader.js';

export const ENDING_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT'] as const;
/** Meant for the command alone: most programs that it has started would die of them. */
const MESSAGE_SIGNALS = ['SIGUSR1', 'SIGUSR2', 'SIGALRM'] as const;

/** Hands each signal to `send` until the returned function is called. */
export function catchSignals(send: (signal: NodeJS.Signals) => void): () => void {
  const signals = process.platform === 'win32' ? (['SIGINT'] as const) : [...ENDING_SIGNALS, ...MESSAGE_SIGNALS];
  for (const signal of signals) process.on(signal, send);
  return () => {
    for (const signal of signals) process.off(signal, send);
  };
}

export const isEnding = (signal: NodeJS.Signals): boolean => ENDING_SIGNALS.some((ending) => ending === signal);

/** A terminal's keys have already signalled the whole group, and many programs take a second Ctrl-C as "abort". */
export function cameFromKeyboard(signal: NodeJS.Signals): boolean {
  if (process.platform === 'win32') return true;
  return (signal === 'SIGINT' || signal === 'SIGQUIT') && [0, 1, 2].some(isTerminal) && isInForeground();
}

/**
 * An ending signal goes to the command's descendants too. Where a sandbox hides those, it goes to the process group
 * that `leader` leads, if there is one. The result is then true, and this process gets the signal as well.
 */
export function signalCommand(pid: number, signal: NodeJS.Signals, leader?: number): boolean {
  const send = (target: number): boolean => attempt(() => process.kill(target, signal)) === true;
  // Listed first: once a parent has died, its children can no longer be traced to it.
  const descendants = isEnding(signal) ? descendantsOf(pid) : [];
  if (!descendants && leader && send(-leader)) return true;
  for (const target of [pid, ...(descendants ?? [])]) send(target);
  return false;
}

import type { Consumer } from './consumer.js';
import { endingBy } from './launch.js';
import type { Ending, RunRequest, RunResult } from './request.js';
import { cameFromKeyboard, catchSignals, isEnding, signalCommand } from './signals.js';
import { isWaiterAlone } from './waiter.js';

/** How long a signalled run, its command already gone, waits for a reader that has stopped reading. */
const LAST_WRITE_MS = 3000;
/** About the time that bash takes to start. */
const START_POLL_MS = 2;

/** A started command, however its output is carried. */
export interface Running {
  pid?: number;
  /** It has a terminal of its own, which ours does not signal. */
  hasOwnTerminal?: boolean;
  consumers: readonly Consumer[];
  ending: Promise<Ending>;
  /** Settles once the command has ended and all its output is written. */
  result: Promise<RunResult>;
}

/** Starts a command and passes signals on to it until its output is written. */
export async function supervise(begin: () => Running, request: RunRequest): Promise<RunResult> {
  const { collect, signal: abort, ignoredSignals } = request;
  /** Those that this process has sent to its own group, and so will get again. */
  const echoes = new Set<NodeJS.Signals>();
  let hasExited = false;
  let giveUp: (result: RunResult) => void;
  const givenUp = new Promise<RunResult>((done) => {
    giveUp = done;
  });

  function send(signal: NodeJS.Signals): void {
    const { pid, consumers, ending, hasOwnTerminal } = running;
    if (echoes.delete(signal) || ignoredSignals?.includes(signal)) return;
    const isNeeded = pid && !hasExited && (hasOwnTerminal || !cameFromKeyboard(signal));
    // The waiter ignores an ending signal, which would be lost if the command started a moment later.
    if (isNeeded && !hasOwnTerminal && isWaiterAlone(pid)) return void setTimeout(send, START_POLL_MS, signal);
    const leader = collect || hasOwnTerminal ? undefined : process.pid;
    if (isNeeded && signalCommand(pid, signal, leader)) echoes.add(signal);
    if (!isEnding(signal) || collect) return;
    if (!hasExited) for (const consumer of consumers) consumer.hurry();
    ending.then(() => setTimeout(() => giveUp(endingBy(signal)), LAST_WRITE_MS).unref());
  }

  const terminate = (): void => send('SIGTERM');
  abort?.throwIfAborted();
  abort?.addEventListener('abort', terminate);
  // Caught before the start, so that no signal can end this process and orphan the command.
  const release = collect ? undefined : catchSignals(send);
  const running = begin();
  running.ending.then(() => {
    hasExited = true;
  });
  try {
    return await Promise.race([running.result, givenUp]);
  } finally {
    release?.();
    abort?.removeEventListener('abort', terminate);
  }
}

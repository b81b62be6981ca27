// Runs a command with some of its streams captured through pipes, and the others inherited.
import { closeSync } from 'node:fs';
import type { Consumer } from './consumer.js';
import { type Launch, start } from './launch.js';
import type { Outlet } from './outlet.js';
import type { PipeEnds } from './pipe.js';
import { PipeReader } from './pipe-reader.js';
import type { Ending, RunResult } from './request.js';
import type { Running } from './supervise.js';

const WAKE_MS = 50;

export interface Channel {
  /** The command's descriptors that write to it: both, to keep their order, when they go to one place. */
  fds: readonly (1 | 2)[];
  consumer: Consumer;
  outlet: Outlet;
  /** Gives the pipe another reader, when a background job still holds it. */
  handOver(readEnd: number): void;
}

export interface Plumbing {
  /** The descriptors as they would be with nothing captured. */
  stdio: readonly (number | 'ignore')[];
  channels: readonly Channel[];
  /** One for each channel. */
  pipes: readonly PipeEnds[];
  /** This process goes on afterwards, so its exit will not close the pipes. */
  outlivesRun?: boolean;
}

export function startPiped(
  launch: Launch,
  { stdio, channels, pipes, outlivesRun }: Plumbing,
  complain: (text: string) => void,
): Running {
  const pipeFor = (fd: number): PipeEnds | undefined =>
    pipes[channels.findIndex(({ fds }) => fds.some((own) => own === fd))];
  const { child, ending } = start(
    launch,
    stdio.map((uncaptured, fd) => pipeFor(fd)?.writeEnd ?? uncaptured),
    complain,
  );
  for (const { writeEnd } of pipes) closeSync(writeEnd);

  function keepWaking(at: number): void {
    const waking = setInterval(() => pipes[at]?.wakeOpeners(), WAKE_MS);
    ending.then(() => clearInterval(waking));
  }

  async function finish(): Promise<RunResult> {
    const readEnds = pipes.map(({ readEnd }) => readEnd);
    const { result, readers } = await showPipes(channels, readEnds, ending, keepWaking);
    if (outlivesRun) for (const reader of readers) reader?.close();
    // Last, since a pipe that this process still holds would not look closed to the next run's command.
    for (const [at, pipe] of pipes.entries()) pipe.release(readers[at]?.hasEnded === true);
    return result;
  }

  return { pid: child?.pid, consumers: channels.map(({ consumer }) => consumer), ending, result: finish() };
}

/**
 * Feeds each channel from its pipe, and settles once the command has ended and all is written. A pipe whose output
 * cannot be written is closed, as it would be without rclm: `onClosed` is told which, and it has no reader.
 */
export async function showPipes(
  channels: readonly Channel[],
  readEnds: readonly number[],
  ending: Promise<Ending>,
  onClosed: (at: number) => void,
): Promise<{ result: RunResult; readers: (PipeReader | undefined)[] }> {
  async function pump({ consumer, outlet }: Channel, at: number): Promise<PipeReader | undefined> {
    const reader = new PipeReader(readEnds[at] as number);
    ending.then(() => reader.commandExited());
    for (let chunk = await reader.read(); chunk; chunk = await reader.read()) {
      consumer.push(chunk);
      await outlet.drained();
      if (!outlet.failure) continue;
      reader.close();
      onClosed(at);
      return undefined;
    }
    return reader;
  }

  const readers = await Promise.all(channels.map(pump));
  const ended = await ending;
  const waiting = channels.map(({ consumer }) => consumer.waiting());
  let id: string | undefined;
  for (const [at, { consumer, outlet, handOver }] of channels.entries()) {
    const ownId = consumer.end(ended, waiting[1 - at] ?? 0);
    id ??= ownId;
    await outlet.drained();
    const reader = readers[at];
    if (reader && !reader.hasEnded) handOver(reader.fd);
  }
  return { result: { ...ended, id }, readers };
}

// Node's half of `run_beside_node` in launcher/launcher.bash: the launcher runs the command, and this shows its output.
import { closeSync } from 'node:fs';
import { dirname } from 'node:path';
import { removeFile } from '../archive/private-files.js';
import { attempt } from '../attempt.js';
import { channelFor, relayed } from './channels.js';
import { finishRun } from './finish.js';
import { writeError } from './outlet.js';
import { openToRead, removeAbandoned } from './pipe.js';
import { PipeReader } from './pipe-reader.js';
import { showPipes } from './piped.js';
import { prepare, readBy } from './prepare.js';
import { isTerminal } from './reader.js';
import { rehearse } from './rehearse.js';
import type { Ending, RunRequest } from './request.js';
import { catchSignals, isEnding, signalCommand } from './signals.js';
import { streamsFor } from './streams.js';

/** The launcher takes any other status to mean that Node is broken, and then shows the output itself. */
export const NODE_STATUS = { done: 70, couldNotWrite: 74 } as const;

/** Node's own two lead nowhere, so that the complaints of a broken Node never join the output. */
const SHOWN_ON = { 1: 5, 2: 6 } as const;
const NEWS = 0;
/** A signal to the whole process group reaches this process within this long of the launcher. */
const SAME_SIGNAL_MS = 20;
/** How long a signalled run, its command already gone, waits for a reader that has stopped reading. */
const LAST_WRITE_MS = 3000;
const LOOK_MS = 1000;
const KILLED: Ending = { status: 137 };

export interface Launcher {
  pid: number;
  commandPid: number;
  /** Its subshell that started Node. */
  parentPid: number;
  isOneStream: boolean;
  /** The pipes' path, before the dot. */
  pipes: string;
}

/** Undefined unless the launcher has started the command already. */
export function findLauncher(): Launcher | undefined {
  const [, numbers = '', pipes] = /^([\d ]+) (\/.*)/s.exec(process.env.RCLM_STARTED ?? '') ?? [];
  const [pid, commandPid, parentPid, streams] = numbers.split(' ').map(Number);
  if (!pid || !commandPid || !parentPid || !pipes) return undefined;
  return { pid, commandPid, parentPid, isOneStream: streams === 1, pipes };
}

export async function showBeside(request: RunRequest, launcher: Launcher): Promise<never> {
  const unlessTerminal = request.reader === 'program' ? 'program' : 'host';
  const streams = streamsFor(launcher.isOneStream, (fd) => (isTerminal(SHOWN_ON[fd]) ? 'terminal' : unlessTerminal));
  const run = readBy(prepare(request, SHOWN_ON), streams);
  const channels = streams.map((stream) => channelFor(run, stream) ?? relayed(run, stream));
  const paths = ['out', 'err', 'news', 'status'].map((name) => `${launcher.pipes}.${name}`);
  const readEnds = paths.slice(0, channels.length).map(openToRead);

  const leave = (): never => {
    for (const path of paths) removeFile(path);
    if (writeError(run.outlets[1])) process.exit(NODE_STATUS.couldNotWrite);
    // The host waits for its pipes to close and for the launcher, which waits for this process's parent.
    for (const fd of Object.values(SHOWN_ON)) attempt(() => closeSync(fd));
    if (process.ppid === launcher.parentPid) attempt(() => process.kill(launcher.parentPid, 'SIGKILL'));
    process.exit(NODE_STATUS.done);
  };
  let stopReading: (ending: Ending) => void = () => {};
  const ending = new Promise<Ending>((done) => {
    stopReading = done;
    followNews(launcher, () => {
      for (const { consumer } of channels) consumer.hurry();
      ending.then(() => setTimeout(leave, LAST_WRITE_MS));
    }).then(done);
  });
  // The launcher holds the pipes for as long as this process lives, so the command meets a closed one only after that.
  const shown = showPipes(channels, readEnds, ending, () => stopReading({ status: 1 }));
  ending.then(rehearse(run, 0));
  attempt(() => removeAbandoned(dirname(launcher.pipes)));
  await finishRun(run, (await shown).result);
  return leave();
}

/** Passes the launcher's signals on, until it gives the command's status. */
async function followNews({ pid, commandPid }: Launcher, onEndingSignal: () => void): Promise<Ending> {
  const caught = new Set<NodeJS.Signals>();
  catchSignals((signal) => {
    caught.add(signal);
    // `pkill node` reaches this process alone, and must not cancel a later signal.
    setTimeout(() => caught.delete(signal), LOOK_MS);
  });
  let hasExited = false;

  function passOn(signal: NodeJS.Signals): void {
    // If this process got it too, so did the command, and many programs take a second Ctrl-C as "abort".
    if (!caught.delete(signal) && !hasExited) signalCommand(commandPid, signal, pid);
  }

  const news = new PipeReader(NEWS);
  // macOS does not report the end of a named pipe.
  setInterval(() => attempt(() => process.kill(pid, 0)) ?? news.commandExited(), LOOK_MS);
  for (let chunk = await news.read(); chunk; chunk = await news.read()) {
    for (const [, kind, value] of chunk.toString().matchAll(/^(\w+) (\w+)$/gm)) {
      hasExited = kind === 'status';
      if (hasExited) return { status: Number(value) };
      const signal = `SIG${value}` as NodeJS.Signals;
      setTimeout(passOn, SAME_SIGNAL_MS, signal);
      if (isEnding(signal)) onEndingSignal();
    }
  }
  // Only SIGKILL ends the launcher without a word, and it was meant for the command.
  signalCommand(commandPid, 'SIGKILL');
  return KILLED;
}

import { channelFor, relayed } from './channels.js';
import { inheritedDescriptors } from './descriptors.js';
import { explainExact } from './explain-exact.js';
import { finishRun } from './finish.js';
import { argvOf, type Launch } from './launch.js';
import { noTerminalNote } from './notes.js';
import { openPipes } from './pipe.js';
import { type Plumbing, startPiped } from './piped.js';
import { prepare, type Run, readBy } from './prepare.js';
import { followTerminal, openTerminal } from './pty.js';
import { rehearse } from './rehearse.js';
import type { RunRequest, RunResult } from './request.js';
import { startStreamed } from './streamed.js';
import { findStreams, ONE_STREAM } from './streams.js';
import { supervise } from './supervise.js';
import { withOriginalBytes } from './undecodable.js';
import { withShellOptions, withWaiter } from './waiter.js';

/** A command that has ended by then should not wait for a rehearsal. */
const QUICK_COMMAND_MS = 15;

/** Runs a command as typed, once, and shows its output shortened wherever a model or a person reads it. */
export async function runCommand(request: RunRequest): Promise<RunResult> {
  const run = prepare(request);
  const env = run.defersToNested ? { ...run.env } : { ...run.env, RCLM_ACTIVE: '1' };
  const launch = withOriginalBytes({ argv: argvOf(request.command, env), env, cwd: request.cwd });
  if (request.pty) {
    const running = runOnPty(run, launch);
    if (running) return finishRun(run, await running);
    run.note(noTerminalNote());
  }
  const waited = { ...launch, argv: withWaiter(withShellOptions(launch.argv, env), request.ignoredSignals ?? []) };
  if (request.collect) return finishRun(run, await runCollected(run, waited));
  const stdio = [
    0,
    1,
    2,
    ...inheritedDescriptors(request.descriptors ?? [], `${launch.argv.join(' ')} ${run.env.MAKEFLAGS}`),
  ];
  return runOnDescriptors(run, waited, stdio);
}

async function runOnDescriptors(prepared: Run, launch: Launch, stdio: Plumbing['stdio']): Promise<RunResult> {
  const streams = prepared.plan || prepared.settings.problem ? findStreams(prepared) : [];
  const run = readBy(prepared, streams);
  const explanation = run.plan && explainExact(run, streams);
  const wanted = [explanation?.channel ?? [], ...streams.map((stream) => channelFor(run, stream) ?? [])].flat();
  const pipes = (wanted.length > 0 && openPipes(wanted.length, run.env)) || [];
  const channels = wanted.slice(0, pipes.length);
  const result = await supervise(() => {
    const running = startPiped(launch, { stdio, channels, pipes }, run.complain);
    if (channels.length > 0) running.ending.then(rehearse(run, QUICK_COMMAND_MS));
    return running;
  }, run.request);
  explanation?.sayIfLarge();
  return finishRun(run, result);
}

function runCollected(run: Run, launch: Launch): Promise<RunResult> {
  const pipes = openPipes(1, run.env);
  if (!pipes) return supervise(() => startStreamed(launch, run.outlets[1], run.complain), run.request);
  const channels = [channelFor(run, ONE_STREAM) ?? relayed(run, ONE_STREAM)];
  const plumbing: Plumbing = { stdio: ['ignore', 1, 2], channels, pipes, outlivesRun: true };
  return supervise(() => startPiped(launch, plumbing, run.complain), run.request);
}

/** Undefined, with nothing started, where no terminal can be made. */
function runOnPty(run: Run, launch: Launch): Promise<RunResult> | undefined {
  const { collect, signal } = run.request;
  signal?.throwIfAborted();
  const terminal = openTerminal(launch);
  if (!terminal) return undefined;
  const stream = { ...ONE_STREAM, reader: collect ? ONE_STREAM.reader : findStreams(run)[0].reader };
  const channel = channelFor(run, stream, true) ?? relayed(run, stream);
  return supervise(() => followTerminal(terminal, channel, collect ? undefined : process.stdin), run.request);
}

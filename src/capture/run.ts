import { digestOf } from '../archive/layout.js';
import { recallCommandFor } from '../archive/recall-command.js';
import { TOOL_TYPES } from '../model/rule.js';
import { loadReducers } from '../reduce/lazy.js';
import { channelFor, relayed } from './channels.js';
import { inheritedDescriptors } from './descriptors.js';
import { explainExact } from './explain-exact.js';
import { argvOf, type Launch } from './launch.js';
import { backgroundNote, noTerminalNote } from './notes.js';
import { writeError } from './outlet.js';
import { openPipes } from './pipe.js';
import { type Plumbing, startPiped } from './piped.js';
import { prepare, type Run } from './prepare.js';
import { loadPty, type SpawnTerminal, startOnPty } from './pty.js';
import type { RunRequest, RunResult } from './request.js';
import { startStreamed } from './streamed.js';
import { findStreams, ONE_STREAM } from './streams.js';
import { supervise } from './supervise.js';
import { withOriginalBytes } from './undecodable.js';

/** Runs a command as typed, once, and shows its output shortened wherever a model or a person reads it. */
export async function runCommand(request: RunRequest): Promise<RunResult> {
  const run = prepare(request);
  const env = run.defersToNested ? { ...run.env } : { ...run.env, RCLM_ACTIVE: '1' };
  const launch = withOriginalBytes({ argv: argvOf(request.command, env), env, cwd: request.cwd });
  const spawnTerminal = request.pty ? loadPty() : undefined;
  if (request.pty && !spawnTerminal) run.note(noTerminalNote());

  let result: RunResult;
  if (spawnTerminal) result = await runOnPty(run, launch, spawnTerminal);
  else result = await (request.collect ? runCollected(run, launch) : runOnDescriptors(run, launch));
  const error = writeError(run.outlets[1]);
  if (error) run.note(`rclm: could not write the output: ${error.message}`);
  await run.outlets[2].drained();
  return result;
}

async function runOnDescriptors(run: Run, launch: Launch): Promise<RunResult> {
  const stdio = [0, 1, 2, ...inheritedDescriptors(`${launch.argv.join(' ')} ${run.env.MAKEFLAGS}`)];
  const streams = run.plan ? findStreams(run) : [];
  // A program or file that receives standard error gets exact bytes too, so no note can go there.
  const noting = streams.at(-1)?.reader === 'program' ? { ...run, note: () => {} } : run;
  const explanation = explainExact(noting, streams);
  const wanted = [explanation?.channel ?? [], ...streams.map((stream) => channelFor(noting, stream) ?? [])].flat();
  const pipes = (wanted.length > 0 && openPipes(wanted.length, run.env)) || [];
  const channels = wanted.slice(0, pipes.length);
  const running = supervise(() => startPiped(launch, { stdio, channels, pipes }, run.note), run.request);
  if (channels.length > 0) warmUp(run);
  const result = await running;
  explanation?.sayIfLarge();
  noteLaterOutput(noting);
  return result;
}

/** A test or a build takes far longer than loading the reducers and the hash, so those load while it runs. */
function warmUp({ plan, settings }: Run): void {
  if (!plan?.parts.some(({ output }) => TOOL_TYPES.includes(output))) return;
  digestOf(Buffer.alloc(0));
  loadReducers().reduceAfresh({ kind: 'shell' }, Buffer.alloc(0), settings, { ...plan, parts: [] });
}

async function runCollected(run: Run, launch: Launch): Promise<RunResult> {
  const pipes = openPipes(1, run.env);
  if (!pipes) return supervise(() => startStreamed(launch, run.outlets[1], run.note), run.request);
  const channels = [channelFor(run, ONE_STREAM) ?? relayed(run, ONE_STREAM)];
  const plumbing: Plumbing = { stdio: ['ignore', 1, 2], channels, pipes, outlivesRun: true };
  const result = await supervise(() => startPiped(launch, plumbing, run.note), run.request);
  noteLaterOutput(run);
  return result;
}

function noteLaterOutput({ later, request, env, note }: Run): void {
  if (later.id) note(backgroundNote(`${request.recallCommand ?? recallCommandFor(env)} ${later.id}`));
}

function runOnPty(run: Run, launch: Launch, spawnTerminal: SpawnTerminal): Promise<RunResult> {
  const { collect } = run.request;
  const stream = { ...ONE_STREAM, reader: collect ? ONE_STREAM.reader : findStreams(run)[0].reader };
  const channel = channelFor(run, stream, true) ?? relayed(run, stream);
  return supervise(() => startOnPty(spawnTerminal, launch, channel, collect ? undefined : process.stdin), run.request);
}

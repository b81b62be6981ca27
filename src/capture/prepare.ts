import { existsSync } from 'node:fs';
import type { ArchiveOptions } from '../archive/archive.js';
import { attempt } from '../attempt.js';
import { shellWord } from '../hosts/shell-word.js';
import type { Mode } from '../model/mechanisms.js';
import type { Plan } from '../model/plan.js';
import { planLine } from '../plan/plan.js';
import { loadSettings } from '../settings/load.js';
import type { Settings } from '../settings/settings.js';
import { LaterOutput } from './background.js';
import { callbackOutlet, descriptorOutlet, type Outlet } from './outlet.js';
import type { RunRequest } from './request.js';
import type { Stream } from './streams.js';

/** A request, with all that is known before its command starts. */
export interface Run {
  request: RunRequest;
  env: NodeJS.ProcessEnv;
  /** The line that is planned and recorded. */
  line: string;
  /** Absent when nothing of the output is reduced or counted, whoever reads it. */
  plan?: Plan;
  /** With the mode that holds for this run. */
  settings: Settings;
  /** The user asked for this one output whole. */
  isBypass: boolean;
  /** The line is never reduced, which leaves the job to any rclm inside it, as under `tmux` or a shell prefix. */
  defersToNested: boolean;
  archive: ArchiveOptions;
  later: LaterOutput;
  outlets: Record<1 | 2, Outlet>;
  /** The descriptors of this process on which the command's two streams are shown. */
  shownOn: Record<1 | 2, number>;
  /** False where a program or a file receives standard error, which then stays exact too. */
  mayNote: boolean;
  /** Says a line on standard error, if it may. */
  note(text: string): void;
  /** Says a line on standard error, whoever reads it. */
  complain(text: string): void;
}

export function prepare(request: RunRequest, shownOn: Run['shownOn'] = { 1: 1, 2: 2 }): Run {
  const { command, plannedLine, env = process.env, cwd, collect } = request;
  const line = plannedLine ?? (typeof command === 'string' ? command : lineOf(command));
  const loaded = loadSettings(env, cwd);
  // Whatever goes wrong in planning, the command still runs.
  const plan = attempt(() => planLine(line, loaded));
  const chosen: Mode = plan?.mode ?? loaded.mode;
  const isBypass = request.raw === true || plan?.mode === 'off' || env.RCLM_MODE === 'off';
  const defersToNested = plan?.exactBecause !== undefined && !isBypass;
  // A read can still be answered with what this agent was shown before.
  const staysExact = request.session ? plan?.sealed : plan?.exactBecause;
  const isOff = chosen === 'off' && !isBypass;
  const isLeftAlone =
    isInsideRun(env) || request.reader === 'program' || staysExact || isOff || process.platform === 'win32';
  const archive = { env, cwd, bounds: loaded.archive };
  const first = collect ? callbackOutlet(collect) : descriptorOutlet(shownOn[1]);
  const outlets = { 1: first, 2: collect ? first : descriptorOutlet(shownOn[2]) };
  const complain = (text: string): void => outlets[2].write(Buffer.from(`${text}\n`));
  return {
    request,
    env,
    line,
    plan: isLeftAlone ? undefined : plan,
    settings: { ...loaded, mode: request.lossless && chosen === 'on' ? 'lossless' : chosen },
    isBypass,
    defersToNested,
    archive,
    later: new LaterOutput(archive, line),
    outlets,
    shownOn,
    mayNote: true,
    note: complain,
    complain,
  };
}

/** The run, once it is known who reads its standard error. */
export const readBy = (run: Run, streams: readonly Stream[]): Run =>
  streams.at(-1)?.reader === 'program' ? { ...run, mayNote: false, note: () => {} } : run;

/** The launcher names a file that lasts as long as its run, so a `tmux` that the run leaves behind is not inside it. */
function isInsideRun({ RCLM_ACTIVE: mark }: NodeJS.ProcessEnv): boolean {
  return mark?.startsWith('/') ? existsSync(mark) : Boolean(mark);
}

/** Quoted as a person would, without backslashes inside words, so that the log can mask what it holds. */
function lineOf(argv: readonly string[]): string {
  return argv.map(shellWord).join(' ');
}

// What each host's setup says, and the pieces that they share.
import { join } from 'node:path';
import type { Trial } from '../doctor/trial.js';
import type { Host } from '../host.js';
import { shellWord } from '../shell-word.js';
import type { Place } from '../wrap/rewrite.js';
import type { Entry } from './entries.js';
import { launcherPath, portableLauncher } from './launcher.js';

/** An installation, whether it exists or is asked for. */
export interface Target {
  host: Host;
  setup: HostSetup;
  /** The project's folder. Absent when it is for all of the user's work. */
  project?: string;
  options: string[];
  env: NodeJS.ProcessEnv;
}

/** A JSON file of the host's, with all the entries of rclm's that it should hold. */
export interface SharedFile {
  path: string;
  entries: Entry[];
  /** What a new file starts as. */
  skeleton?: object;
}

/** A file that is wholly rclm's. Without `content` it should not exist. */
export interface OwnFile {
  path: string;
  content?: string;
}

/** A file of the host's in another format than JSON. Each function changes nothing when it is applied again. */
export interface EditedFile {
  path: string;
  /** Absent where rclm's part is not wanted. */
  add?(text: string): string;
  remove(text: string): string;
}

export type HostFile = SharedFile | OwnFile | EditedFile;

export interface Problem {
  what: string;
  fix: string;
}

export interface HostSetup {
  /** Every file that any choice of options touches, so that what is no longer wanted is removed. */
  files(target: Target): HostFile[];
  /** For `doctor`: whether a sample that takes the installed route comes back shortened. */
  passesSample(trial: Trial, target: Target): boolean;
  /** What would be lost or go wrong by installing. */
  obstacle?(target: Target): Problem | undefined;
  /** What keeps the host from calling an installed hook. */
  blocker?(target: Target): Problem | undefined;
  /** For a host whose hook may rewrite commands. It throws where the hook could not read the rules either. */
  readRules?(place: Place): unknown;
  /** What the user should know after installing. */
  advice?(target: Target): string[];
  /** How to let the agent run this one command unasked. */
  allowing?(recallCommand: string, env: NodeJS.ProcessEnv): string;
}

/** In the first lines of each file that is wholly rclm's. */
export const OWN_MARK = 'Written by `rclm install`';

/** `userPath` under the host's own folder, or `projectPath` under the project. */
export function placeOf({ host, project, env }: Target, userPath: string, projectPath: string): string {
  return project ? join(project, projectPath) : join(host.folder(env), userPath);
}

/** The hook's shell line. It succeeds, and leaves the call alone, even where the launcher is missing. */
export function hookCommand({ host, project, env }: Target, event?: string): string {
  const launcher = project ? portableLauncher(env) : shellWord(launcherPath(env));
  // Seen twice, one result would count as a repeat of itself.
  const yields = project && host.refersBack ? ['--project'] : [];
  const line = [launcher, 'hook', ...yields, host.name, ...(event ? [event] : []), '2>/dev/null'].join(' ');
  // A host may append the payload as a here-document. Without the braces, that would go to `echo`.
  return host.unchanged ? `{ ${line} || echo '${host.unchanged}'; }` : `${line} || true`;
}

/** A hook in the form that most hosts share. */
export function hookGroup(at: string[], command: string, timeout: number, matcher?: string): Entry {
  return { at, item: { ...(matcher && { matcher }), hooks: [{ type: 'command', command, timeout }] } };
}

export const NOT_RUN = "This integration follows the host's documentation, and has not been run against the real host.";

export const TIMEOUT_SECONDS = 10;

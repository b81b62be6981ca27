// The folders that hold one home's state: the state folder, and its stand-ins in temp folders.
import { lstatSync, readdirSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../attempt.js';
import { fallbackStateFolder, homeOf, sharedTempFolder, stateFolder, tempFolder } from '../settings/folders.js';

/** Sandboxes make their temp folders here, also where the user's own is elsewhere, as on macOS. */
const SYSTEM_TEMP = '/tmp';

/** Those that a command in this environment may have written. Only existing folders of the user's own count. */
export function nearRoots(env: NodeJS.ProcessEnv): string[] {
  return ownFolders([stateFolder(env), ...standInsFor(env)]);
}

/** Also those in a sandbox's own temp folder, such as `/tmp/sandbox-1000`. It lists the temp folder, which takes time. */
export function allRoots(env: NodeJS.ProcessEnv): string[] {
  const inOwnTemp = withSubfolders(tempFolder(env)).flatMap((TMPDIR) => standInsFor({ ...env, TMPDIR }));
  // A trial in a scratch home with a scratch temp folder must not reach what the account's real home left unnamed.
  const isAccountsHome = homeOf(env) === attempt(userInfo)?.homedir;
  const isOurs = (folder: string, TMPDIR: string): boolean => isAccountsHome || folder !== sharedTempFolder({ TMPDIR });
  const inSystemTemp = (tempFolder(env) === SYSTEM_TEMP ? [] : withSubfolders(SYSTEM_TEMP)).flatMap((TMPDIR) =>
    standInsFor({ ...env, TMPDIR }).filter((folder) => isOurs(folder, TMPDIR)),
  );
  return ownFolders([stateFolder(env), ...inOwnTemp, ...inSystemTemp]);
}

/** The shared folder names no home. It counts as the usual home's, and never as that of an `RCLM_HOME`. */
function standInsFor(env: NodeJS.ProcessEnv): string[] {
  return env.RCLM_HOME ? [fallbackStateFolder(env)] : [fallbackStateFolder(env), sharedTempFolder(env)];
}

function withSubfolders(folder: string): string[] {
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  const subfolders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(folder, name));
  return [folder, ...ownFolders(subfolders)];
}

const ownFolders = (paths: readonly string[]): string[] => [...new Set(paths)].filter(isOwnFolder);

/** False for a link, and for a folder that is missing or another user's. */
export function isOwnFolder(path: string): boolean {
  const stats = attempt(() => lstatSync(path, { throwIfNoEntry: false }));
  return stats?.isDirectory() === true && stats.uid === (process.getuid?.() ?? stats.uid);
}

// The folders that hold one home's state: the state folder, and its stand-ins in temp folders.
import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { userInfo } from 'node:os';
import { basename, dirname } from 'node:path';
import { attempt } from '../attempt.js';
import { fallbackStateFolder, homeOf, sharedTempFolder, stateFolder, tempFolder } from '../folders.js';

/** Sandboxes make their temp folders here, also where the user's own is elsewhere, as on macOS. */
const SYSTEM_TEMP = '/tmp';

/** Those that a command in this environment may have written. Only existing folders of the user's own count. */
export function nearRoots(env: NodeJS.ProcessEnv): string[] {
  return ownFolders([stateFolder(env), ...standInsFor(env)]);
}

/** Also those in a sandbox's own temp folder, such as `/tmp/sandbox-1000`. It lists the temp folder, which takes time. */
export function allRoots(env: NodeJS.ProcessEnv): string[] {
  const names = standInsFor(env).map((folder) => basename(folder));
  // A trial in a scratch home with a scratch temp folder must not reach the shared folder of the account's real home.
  const isAccountsHome = homeOf(env) === attempt(userInfo)?.homedir;
  const systemNames = isAccountsHome ? names : names.filter((name) => name !== basename(sharedTempFolder(env)));
  const inSystemTemp = tempFolder(env) === SYSTEM_TEMP ? [] : findIn(SYSTEM_TEMP, systemNames);
  return ownFolders([stateFolder(env), ...findIn(tempFolder(env), names), ...inSystemTemp]);
}

/** The shared folder names no home. It counts as the usual home's, and never as that of an `RCLM_HOME`. */
function standInsFor(env: NodeJS.ProcessEnv): string[] {
  return env.RCLM_HOME ? [fallbackStateFolder(env)] : [fallbackStateFolder(env), sharedTempFolder(env)];
}

/** The paths with these names in the folder, and in each subfolder of the user's own. There may be thousands of those. */
function findIn(folder: string, names: readonly string[]): string[] {
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  const subfolders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => `${folder}/${name}`);
  const existing = (parent: string): string[] => names.map((name) => `${parent}/${name}`).filter(existsSync);
  return [...existing(folder), ...subfolders.flatMap(existing).filter((path) => isOwnFolder(dirname(path)))];
}

const ownFolders = (paths: readonly string[]): string[] => [...new Set(paths)].filter(isOwnFolder);

/** False for a link, and for a folder that is missing or another user's. */
export function isOwnFolder(path: string): boolean {
  const stats = attempt(() => lstatSync(path, { throwIfNoEntry: false }));
  return stats?.isDirectory() === true && stats.uid === (process.getuid?.() ?? stats.uid);
}

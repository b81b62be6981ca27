// Owner-only folders and files, for everything that rclm keeps.
import {
  chmodSync,
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { fallbackStateFolder, stateFolder } from '../folders.js';
import { allRoots, isOwnFolder, nearRoots } from './roots.js';

/** A folder of this name in the state folder, else in its stand-in under the temp directory, else undefined. */
export function writableStateFolder(env: NodeJS.ProcessEnv, name: string): string | undefined {
  for (const locate of [stateFolder, fallbackStateFolder]) {
    try {
      const root = locate(env);
      const folder = join(root, name);
      if (!makePrivateFolder(root) || !makePrivateFolder(folder)) continue;
      // Some sandboxes let access() succeed and then deny the write.
      const probe = temporaryPath(folder);
      closeSync(openSync(probe, 'wx', 0o600));
      removeFile(probe);
      return folder;
    } catch {}
  }
  return undefined;
}

/** The folders of this name that a command in this environment may have written. Nothing is created. */
export const existingStateFolders = (env: NodeJS.ProcessEnv, name: string): string[] => foldersIn(nearRoots(env), name);

/** Also those that sandboxes keep in temp folders of their own. Too slow for the path of every command. */
export const allStateFolders = (env: NodeJS.ProcessEnv, name: string): string[] => foldersIn(allRoots(env), name);

export const foldersIn = (roots: readonly string[], name: string): string[] =>
  roots
    .filter(isOwnFolder)
    .map((root) => join(root, name))
    .filter(isOwnFolder);

/** Readers see the old content or the new, never a part. A link at `path` is replaced, not followed. */
export function writePrivateFile(path: string, content: string | Buffer, mode = 0o600): void {
  const draft = temporaryPath(dirname(path));
  try {
    writeFileSync(draft, content, { mode, flag: 'wx' });
    renameSync(draft, path);
  } catch (error) {
    removeFile(draft);
    throw error;
  }
}

/** Throws for a link, a pipe or anything else that is not a regular file. */
export function readPrivateFile(path: string): Buffer {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    if (!fstatSync(fd).isFile()) throw new Error(`${path} is not a regular file`);
    return readFileSync(fd);
  } finally {
    closeSync(fd);
  }
}

export function appendPrivateFile(path: string, content: string | Buffer): void {
  const fd = openSync(path, constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT | constants.O_NOFOLLOW, 0o600);
  try {
    writeFileSync(fd, content);
  } finally {
    closeSync(fd);
  }
}

/** Another run may have removed it first. */
export function removeFile(path: string): void {
  try {
    unlinkSync(path);
  } catch {}
}

/** In milliseconds since 1970, or 0 for a file that is not there. */
export const changeTimeOf = (path: string): number => lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Removes a file that was listed with this time. Another run may have saved it again since, and printed its id. */
export function removeUnlessRewritten(path: string, listedTime: number): boolean {
  const doomed = temporaryPath(dirname(path));
  try {
    if (lstatSync(path).mtimeMs !== listedTime) return false;
    renameSync(path, doomed);
    if (lstatSync(doomed).mtimeMs !== listedTime) {
      renameSync(doomed, path);
      return false;
    }
  } catch {
    // Another run removed it first.
  }
  removeFile(doomed);
  return true;
}

export function temporaryPath(folder: string): string {
  return join(folder, `${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
}

export function makePrivateFolder(path: string): boolean {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  if (!isOwnFolder(path)) return false;
  if (lstatSync(path).mode & 0o077) chmodSync(path, 0o700);
  return true;
}

// When a reader throws, the agent gets its output whole and notices nothing. This record lets `rclm doctor` notice.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { allStateFolders, appendPrivateFile, readPrivateFile, writableStateFolder } from '../archive/private-files.js';
import { attempt } from '../attempt.js';

/** A file for each day, with a sentence a line. The files expire with the archive. */
const FOLDER = 'faults-v1';

/** `sentence` holds none of the user's words. */
export function recordFault(env: NodeJS.ProcessEnv, sentence: string): void {
  const folder = writableStateFolder(env, FOLDER);
  const today = new Date().toISOString().slice(0, 10);
  if (folder) attempt(() => appendPrivateFile(join(folder, today), `${sentence}\n`));
}

export function recordedFaults(env: NodeJS.ProcessEnv): string[] {
  const files = allStateFolders(env, FOLDER).flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  return files.flatMap((file) => attempt(() => readPrivateFile(file).toString().trimEnd().split('\n')) ?? []);
}

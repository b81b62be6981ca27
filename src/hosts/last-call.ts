// When each host last called its hook, for `rclm doctor`: the time of an empty file.
import { closeSync, constants, openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { existingStateFolders, writableStateFolder } from '../archive/private-files.js';

export const HOSTS_FOLDER = 'hosts';

export function noteCall(env: NodeJS.ProcessEnv, host: string): void {
  const { O_WRONLY, O_CREAT, O_TRUNC, O_NOFOLLOW } = constants;
  try {
    const folder = writableStateFolder(env, HOSTS_FOLDER);
    if (folder) closeSync(openSync(join(folder, host), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW, 0o600));
  } catch {
    // A full or read-only disk must not stop the hook.
  }
}

export function lastCall(env: NodeJS.ProcessEnv, host: string): Date | undefined {
  const times = existingStateFolders(env, HOSTS_FOLDER).flatMap(
    (folder) => statSync(join(folder, host), { throwIfNoEntry: false })?.mtimeMs ?? [],
  );
  return times.length > 0 ? new Date(Math.max(...times)) : undefined;
}

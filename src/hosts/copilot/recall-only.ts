// Copilot allows a program whole or not at all, and asks about any path outside the project and the temp folder.
// Its notes therefore name a script in the temp folder that can only recall, and is safe to allow.
import { accessSync, constants, existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { makePrivateFolder, writePrivateFile } from '../../archive/private-files.js';
import { sharedTempFolder } from '../../folders.js';
import { shellWord } from '../shell-word.js';
import { recallOnlyPath } from './host.js';

/** The script's path, or the launcher's own where the temp folder cannot hold a script of the user's. */
export function recallOnlyLauncher(launcher: string, env: NodeJS.ProcessEnv): string {
  const path = recallOnlyPath(env);
  const script = `#!/bin/sh\n[ "$1" = recall ] && exec ${shellWord(launcher)} "$@"\necho 'this rclm only recalls' >&2\nexit 2\n`;
  try {
    if (![sharedTempFolder(env), dirname(path)].every(makePrivateFolder)) return launcher;
    if (!existsSync(path) || readFileSync(path, 'utf8') !== script) writePrivateFile(path, script, 0o700);
    // The temp folder may be mounted so that nothing in it runs.
    accessSync(path, constants.X_OK);
    return path;
  } catch {
    return launcher;
  }
}

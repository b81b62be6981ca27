import { join } from 'node:path';
import { changeTimeOf, writableStateFolder, writePrivateFile } from '../archive/private-files.js';
import { attempt } from '../attempt.js';
import { quickHash } from '../model/hash.js';
import type { Settings } from './settings.js';

const QUIET_MS = 3_600_000;

/** What to tell the user about settings that cannot be read. */
export function warningAbout({ problem }: Settings): string | undefined {
  return problem && `rclm: nothing is shortened or deleted until its settings and rules can be read: ${problem}`;
}

/** The same, but once an hour for one mistake, since an agent pays for each line that it is shown. */
export function dueWarning(env: NodeJS.ProcessEnv, settings: Settings): string | undefined {
  const warning = warningAbout(settings);
  const folder = warning && writableStateFolder(env, 'warnings');
  if (!folder) return warning;
  const stamp = join(folder, `${quickHash(warning)}`);
  if (Date.now() - changeTimeOf(stamp) < QUIET_MS) return undefined;
  attempt(() => writePrivateFile(stamp, ''));
  return warning;
}

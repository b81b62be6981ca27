import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { writePrivateFile } from '../archive/private-files.js';
import { print } from '../capture/outlet.js';
import { configFolder } from '../folders.js';
import type { Invocation } from '../model/command-line.js';
import { isMode, MODES } from '../model/mechanisms.js';
import { loadSettings } from '../settings/load.js';
import { warningAbout } from '../settings/warning.js';
import { UsageError } from '../usage-error.js';

export async function main({ operands: [word] }: Invocation): Promise<number> {
  const wanted = word?.toLowerCase();
  if (wanted !== undefined) {
    if (!isMode(wanted)) throw new UsageError(`the mode must be one of ${MODES.join(', ')}, got "${word}"`);
    mkdirSync(configFolder(), { recursive: true, mode: 0o700 });
    writePrivateFile(join(configFolder(), 'mode'), `${wanted}\n`);
  }
  const settings = loadSettings();
  const { mode } = settings;
  await print(`${wanted ?? mode}\n`);
  if (settings.problem) process.stderr.write(`${warningAbout(settings)}\n`);
  else if (mode !== loadSettings({ ...process.env, RCLM_MODE: undefined }).mode)
    process.stderr.write(`rclm: RCLM_MODE=${mode} overrides the switch wherever it is set\n`);
  return 0;
}

import { keepHouse } from '../../housekeeping.js';
import { loadSettings } from '../../settings/load.js';
import type { Settings } from '../../settings/settings.js';
import { warningAbout } from '../../settings/warning.js';

/** For a command that reads what is stored: what has expired goes first, even if nothing has been saved since. */
export function openState(): Settings {
  const settings = loadSettings();
  if (settings.problem) process.stderr.write(`${warningAbout(settings)}\n`);
  keepHouse(process.env, settings);
  return settings;
}

// Reads the file in which a host kept the whole of an output that it cut.
import { lstatSync } from 'node:fs';
import { readPrivateFile } from '../archive/private-files.js';
import { DEFAULT_SETTINGS } from '../settings/settings.js';

/** Undefined unless `path` is a regular file of the user's, small enough to archive. */
export function readSavedOutput(path: string): Buffer | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.uid !== (process.getuid?.() ?? stats.uid)) return undefined;
  return stats.size <= DEFAULT_SETTINGS.archive.maxOutputBytes ? readPrivateFile(path) : undefined;
}

/** For a host that shows a large part of what it cut: a replacement has to be smaller than that part. */
export function savedRest(path: string | undefined, shown: string): { whole?: Buffer; cap?: number } {
  const whole = path ? readSavedOutput(path) : undefined;
  return whole ? { whole, cap: shown.length } : {};
}

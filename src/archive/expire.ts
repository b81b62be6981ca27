// The one expiry for all that rclm stores. It goes by each file's time, so a new kind of state needs no code here.
import { readdirSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../attempt.js';
import { stateFolder } from '../folders.js';
import type { ArchiveBounds } from '../model/store.js';
import { ARCHIVE_FOLDER } from './layout.js';
import { changeTimeOf, removeUnlessRewritten, writePrivateFile } from './private-files.js';
import { pruneToSize } from './prune.js';
import { allRoots, isOwnFolder, nearRoots } from './roots.js';
import { upgradeRecords } from './upgrade.js';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
/** Its time says when the folder was last swept. */
const STAMP = 'swept';

export const STATS_FOLDER = 'stats';
export const PROXY_FORMS_FOLDER = 'proxy-forms-v1';
/** The longest report that `rclm stats` gives, and about as long as people resume a conversation. */
export const LONG_DAYS = 90;

/** The folders that do not expire with the archive. */
const OWN_LIFETIME_DAYS = new Map([
  // Counts only, with none of the user's words. A day's file is last written up to a day before that day ends.
  [STATS_FOLDER, LONG_DAYS + 1],
  // A resumed conversation must be sent as it was before, or the provider's cache is lost. A use is noted with a delay.
  [PROXY_FORMS_FOLDER, LONG_DAYS + 1],
  // No stored data: an empty file for each host that has called, and the script that some notes name.
  ['hosts', Number.POSITIVE_INFINITY],
  ['recall', Number.POSITIVE_INFINITY],
]);

/** Removes what is too old, at most once an hour for each folder. It never throws. */
export function expireState(
  env: NodeJS.ProcessEnv,
  { archive, problem }: { archive: ArchiveBounds; problem?: string },
): void {
  // The settings that cannot be read may ask for a longer time.
  if (problem) return;
  const due = nearRoots(env).filter(claimSweep);
  // A sandbox cannot write the state folder. Whoever can also clears up after the sandboxes.
  const others = due.includes(stateFolder(env)) ? allRoots(env).filter(claimSweep) : [];
  for (const root of [...due, ...others]) attempt(() => sweep(root, archive));
}

/** False when the folder was swept a short while ago, or cannot be written. */
function claimSweep(root: string): boolean {
  const stamp = join(root, STAMP);
  try {
    if (Math.abs(Date.now() - changeTimeOf(stamp)) < HOUR) return false;
    writePrivateFile(stamp, '');
    return true;
  } catch {
    return false;
  }
}

function sweep(root: string, bounds: ArchiveBounds): void {
  for (const name of readdirSync(root)) {
    const days = OWN_LIFETIME_DAYS.get(name) ?? bounds.maxDays;
    if (isOwnFolder(join(root, name))) attempt(() => removeOlderFiles(join(root, name), Date.now() - days * DAY));
  }
  const archive = join(root, ARCHIVE_FOLDER);
  if (!isOwnFolder(archive)) return;
  upgradeRecords(archive);
  pruneToSize(archive, bounds);
}

/** Returns whether the folder is empty afterwards. */
function removeOlderFiles(folder: string, limit: number): boolean {
  const left = readdirSync(folder, { withFileTypes: true }).filter((entry) => {
    const path = join(folder, entry.name);
    const time = changeTimeOf(path);
    if (!entry.isDirectory()) return time >= limit || !removeUnlessRewritten(path, time);
    // An empty folder that has just been made is about to be filled.
    const mustGo = attempt(() => removeOlderFiles(path, limit)) && Date.now() - time > HOUR;
    if (mustGo) attempt(() => rmdirSync(path));
    return !mustGo;
  });
  return left.length === 0;
}

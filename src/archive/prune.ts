// Keeps an archive folder within its size, without listing it on every save.
import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../attempt.js';
import type { ArchiveBounds } from '../model/store.js';
import { describeFile } from './layout.js';
import {
  appendPrivateFile,
  readPrivateFile,
  removeFile,
  removeUnlessRewritten,
  writePrivateFile,
} from './private-files.js';

/** A draft that is this old belongs to a run that was killed. */
const ABANDONED_AFTER_MS = 3_600_000;
/** A number on each line: the folder's size when it was pruned, then the bytes of each later save. */
const SIZES = 'sizes';
/** A full archive is pruned to this share of its bound, so that the next saves need not prune again. */
const LOW_WATER = 0.9;

/** Counts newly written bytes, and prunes when they fill the archive. The output named `keep` stays. It never throws. */
export function keepWithinSize(folder: string, bounds: ArchiveBounds, addedBytes: number, keep: string): void {
  attempt(() => {
    appendPrivateFile(join(folder, SIZES), `${addedBytes}\n`);
    const sizes = readPrivateFile(join(folder, SIZES)).toString().split('\n');
    const total = sizes.reduce((sum, size) => sum + Number(size), 0);
    // A damaged count is not a number, and is made anew too.
    if (!(total <= bounds.maxBytes)) pruneToSize(folder, bounds, keep);
  });
}

/** Counts the folder anew, and removes the oldest outputs and their records until it fits. */
export function pruneToSize(folder: string, { maxBytes }: ArchiveBounds, keep?: string): void {
  // Emptied first: a save that comes during the listing is then counted twice rather than not at all.
  writePrivateFile(join(folder, SIZES), '');
  const files = readdirSync(folder)
    .flatMap((name) => {
      const path = join(folder, name);
      const stats = lstatSync(path, { throwIfNoEntry: false });
      const file = describeFile(folder, name);
      if (stats && name.endsWith('.tmp') && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) removeFile(path);
      return stats && file ? [{ ...file, size: stats.size, time: stats.mtimeMs }] : [];
    })
    .sort((a, b) => a.time - b.time);

  let total = files.reduce((sum, { size }) => sum + size, 0);
  const target = total > maxBytes ? maxBytes * LOW_WATER : maxBytes;
  const removedOutputs = new Set<string>();
  for (const { path, output, run, size, time } of files) {
    const mustGo = run ? removedOutputs.has(output) : total > target && output !== keep;
    if (!mustGo || !removeUnlessRewritten(path, time)) continue;
    total -= size;
    if (!run) removedOutputs.add(output);
  }
  appendPrivateFile(join(folder, SIZES), `${total}\n`);
}

import { randomBytes } from 'node:crypto';
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { ID_LENGTH, type StoredOutput } from '../model/store.js';
import { type ArchiveOptions, describeRun, saveOutput } from './archive.js';
import { ARCHIVE_FOLDER, recordName } from './layout.js';
import { appendPrivateFile, removeFile, writableStateFolder, writePrivateFile } from './private-files.js';
import { keepWithinSize } from './prune.js';

/** The output of a command that is still running, under a random id. */
export interface LiveOutput {
  id: string;
  path: string;
  /** Stores the run so far, from its first byte. False when it could not. */
  update(entry: StoredOutput): boolean;
  /** Moves it to its digest, which the live id goes on pointing at. Returns the digest's id. */
  finish(entry: StoredOutput): string | undefined;
}

export function startLiveOutput(options: ArchiveOptions): LiveOutput | undefined {
  const folder = writableStateFolder(options.env, ARCHIVE_FOLDER);
  if (!folder) return undefined;
  const id = randomBytes(ID_LENGTH / 2).toString('hex');
  const path = join(folder, id);
  const recordPath = join(folder, recordName(id, Date.now(), id));

  function update(entry: StoredOutput): boolean {
    try {
      // Going by the file's size mends a file that was pruned, or cut short by a full disk.
      const added = entry.output.subarray(lstatSync(path, { throwIfNoEntry: false })?.size ?? 0);
      appendPrivateFile(path, added);
      writePrivateFile(recordPath, describeRun(options, entry));
      keepWithinSize(folder as string, options.bounds, added.length, id);
      return true;
    } catch {
      return false;
    }
  }

  function finish(entry: StoredOutput): string | undefined {
    const finalId = saveOutput(options, entry, id);
    if (!finalId) return update(entry) ? id : undefined;
    removeFile(recordPath);
    removeFile(path);
    return finalId;
  }

  return { id, path, update, finish };
}

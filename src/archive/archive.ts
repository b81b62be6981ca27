import { join } from 'node:path';
import type { ArchiveBounds } from '../model/store.js';
import { ID_LENGTH, type Store, type StoredOutput } from '../model/store.js';
import { ARCHIVE_FOLDER, digestOf, type RunRecord, recordName } from './layout.js';
import { writableStateFolder, writePrivateFile } from './private-files.js';
import { projectOf } from './project.js';
import { keepWithinSize } from './prune.js';
import { recallCommandFor } from './recall-command.js';
import { safeCommand } from './safe-command.js';

export interface ArchiveOptions {
  env: NodeJS.ProcessEnv;
  cwd?: string;
  bounds: ArchiveBounds;
  /** Default: a form that works on this PATH. */
  recallCommand?: string;
}

/** Nothing is touched until something is saved. */
export function openArchive(options: ArchiveOptions): Store {
  let { recallCommand } = options;
  return {
    save: (entry) => saveOutput(options, entry),
    get recallCommand() {
      recallCommand ??= recallCommandFor(options.env);
      return recallCommand;
    },
  };
}

/** Returns the output's id, or undefined when it could not be kept. `runId` then recalls it too. */
export function saveOutput(options: ArchiveOptions, entry: StoredOutput, runId?: string): string | undefined {
  const { env, bounds } = options;
  const folder = entry.output.length <= largestOutput(bounds) && writableStateFolder(env, ARCHIVE_FOLDER);
  if (!folder) return undefined;
  const digest = digestOf(entry.output);
  try {
    const record = describeRun(options, entry);
    writePrivateFile(join(folder, digest), entry.output);
    writePrivateFile(join(folder, recordName(digest, Date.now(), runId ?? nextRunId())), record);
    keepWithinSize(folder, bounds, entry.output.length + record.length, digest);
    return digest.slice(0, ID_LENGTH);
  } catch {
    return undefined;
  }
}

let saves = 0;

/** Two saves of one text in the same millisecond must not share a record. It is shorter than a live id. */
const nextRunId = (): string => (process.pid * 4096 + (saves++ % 4096)).toString(16);

export const largestOutput = ({ maxOutputBytes, maxBytes }: ArchiveBounds): number =>
  Math.min(maxOutputBytes, maxBytes);

export function describeRun({ cwd }: ArchiveOptions, entry: StoredOutput): string {
  const { output, command, callKey, shownBytes, omitted, fates } = entry;
  const project = projectOf(cwd);
  const record: RunRecord = {
    project,
    command: safeCommand(command, cwd ?? '.'),
    callKey,
    rawBytes: output.length,
    shownBytes,
    omitted,
    fates,
  };
  return JSON.stringify(record);
}

// The archive's files. An output is named by its SHA-256, or by a random id while its command is still running.
// Beside it, NAME.TIME.RUN.v2.json describes each run that printed it.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Fate, LineRange } from '../model/store.js';
import { allStateFolders, readPrivateFile } from './private-files.js';
import { safeCommand } from './safe-command.js';

/** The format's version is in the name. */
export const ARCHIVE_FOLDER = 'archive-v1';

export interface RunRecord {
  project: string;
  /** Only the words that are known to be harmless. */
  command: string;
  callKey?: string;
  rawBytes: number;
  shownBytes: number;
  omitted: LineRange[];
  fates?: Fate[];
}

export interface ArchiveFile {
  path: string;
  /** The name of the output that this file is, or describes. */
  output: string;
  /** Set for a run's record. A live run's id stays here once its output is named by digest. */
  run?: { time: number; id: string; version: 1 | 2 };
}

const FILE_NAME = /^([0-9a-f]{12,64})(?:\.(\d+)\.([0-9a-f]+)(\.v2)?\.json)?$/;

export const digestOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

export const isDigest = (name: string): boolean => name.length === 64;

export const recordName = (output: string, time: number, runId: string): string => `${output}.${time}.${runId}.v2.json`;

export function describeFile(folder: string, name: string): ArchiveFile | undefined {
  const [, output, time, id, newer] = FILE_NAME.exec(name) ?? [];
  if (!output) return undefined;
  return { path: join(folder, name), output, run: id ? { time: Number(time), id, version: newer ? 2 : 1 } : undefined };
}

/** The files of this home's archive, wherever they are, with the records newest first. */
export const listArchive = (env: NodeJS.ProcessEnv): ArchiveFile[] => listFolders(allStateFolders(env, ARCHIVE_FOLDER));

export function listFolders(folders: readonly string[]): ArchiveFile[] {
  return folders
    .flatMap((folder) => readdirSync(folder).flatMap((name) => describeFile(folder, name) ?? []))
    .sort((a, b) => (b.run?.time ?? 0) - (a.run?.time ?? 0));
}

/** Undefined when the record has just been pruned, or is damaged. */
export function readRecord({ path, run }: ArchiveFile): RunRecord | undefined {
  try {
    const record: RunRecord = JSON.parse(readPrivateFile(path).toString());
    // Version 1 masked a command by pattern, which missed some secrets.
    return run?.version === 1 ? { ...record, command: safeCommand(record.command, record.project) } : record;
  } catch {
    return undefined;
  }
}

// The archive's files. An output is named by its SHA-256, or by a random id while its command is still running.
// Beside it, NAME.TIME.RUN.json describes each run that printed it.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { LineRange } from '../model/store.js';
import { existingStateFolders, readPrivateFile } from './private-files.js';

/** The format's version is in the name. */
export const ARCHIVE_FOLDER = 'archive-v1';

export interface RunRecord {
  project: string;
  /** With assigned values and passwords masked. */
  command: string;
  rawBytes: number;
  shownBytes: number;
  omitted: LineRange[];
}

export interface ArchiveFile {
  path: string;
  /** The name of the output that this file is, or describes. */
  output: string;
  /** Set for a run's record. A live run's id stays here once its output is named by digest. */
  run?: { time: number; id: string };
}

const FILE_NAME = /^([0-9a-f]{12,64})(?:\.(\d+)\.([0-9a-f]+)\.json)?$/;

export const digestOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

export const isDigest = (name: string): boolean => name.length === 64;

export const recordName = (output: string, time: number, runId: string): string => `${output}.${time}.${runId}.json`;

export function describeFile(folder: string, name: string): ArchiveFile | undefined {
  const [, output, time, id] = FILE_NAME.exec(name) ?? [];
  return output ? { path: join(folder, name), output, run: id ? { time: Number(time), id } : undefined } : undefined;
}

/** The files in both places, with the records newest first. */
export function listArchive(env: NodeJS.ProcessEnv): ArchiveFile[] {
  return existingStateFolders(env, ARCHIVE_FOLDER)
    .flatMap((folder) => readdirSync(folder).flatMap((name) => describeFile(folder, name) ?? []))
    .sort((a, b) => (b.run?.time ?? 0) - (a.run?.time ?? 0));
}

/** Undefined when the record has just been pruned, or is damaged. */
export function readRecord({ path }: ArchiveFile): RunRecord | undefined {
  try {
    return JSON.parse(readPrivateFile(path).toString());
  } catch {
    return undefined;
  }
}

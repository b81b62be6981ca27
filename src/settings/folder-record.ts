// A JSON record about one folder's exact files, filed under that folder's own path.
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readPrivateFile, writePrivateFile } from '../archive/private-files.js';
import { attempt } from '../attempt.js';
import type { Source } from './sources.js';

export interface FolderRecord {
  version: string;
  files: Source[];
}

export const recordFile = (root: string, folder: string): string => join(root, `${folder.replace(':', '')}.json`);

/** The record in `file`, if it has this version. */
export function readRecord<T extends FolderRecord>(file: string, version: string): T | undefined {
  const record: T | undefined = attempt(() => JSON.parse(readPrivateFile(file).toString()));
  return record?.version === version ? record : undefined;
}

export const describes = (record: FolderRecord, files: readonly Source[]): boolean =>
  JSON.stringify(record.files) === JSON.stringify(files);

export function writeRecord(file: string, record: FolderRecord): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writePrivateFile(file, JSON.stringify(record));
}

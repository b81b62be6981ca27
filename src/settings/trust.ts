// The record of trust holds the trusted text itself, so comparing needs no hash and any edit withdraws it.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describes, readRecord, recordFile, writeRecord } from './folder-record.js';
import { readSources, type Source, type Sources } from './sources.js';

const VERSION = '1';

export type Trust = 'trusted' | 'untrusted' | 'changed';

const trustFile = (userFolder: string, folder: string): string => recordFile(join(userFolder, 'trusted'), folder);

export interface ProjectFiles {
  trust: Trust;
  /** The project's files, if they are the trusted ones. */
  sources?: Sources;
  /** What was trusted before the files changed. */
  formerly?: Source[];
}

/** The files of a project that was never trusted are not opened. */
export function readIfTrusted(userFolder: string, folder: string): ProjectFiles {
  const file = trustFile(userFolder, folder);
  if (!existsSync(file)) return { trust: 'untrusted' };
  const sources = readSources(folder);
  const record = readRecord(file, VERSION);
  return record && describes(record, sources.files)
    ? { trust: 'trusted', sources }
    : { trust: 'changed', formerly: record?.files };
}

export function recordTrust(userFolder: string, folder: string, files: Source[]): void {
  writeRecord(trustFile(userFolder, folder), { version: VERSION, files });
}

export function revokeTrust(userFolder: string, folder: string): void {
  rmSync(trustFile(userFolder, folder), { force: true });
}

// A bounded list on disk that needs no lock. A record is one line, added by one write to a file opened for appending,
// so parallel calls cannot lose each other's records and a killed one can only leave a torn line. Files are never
// rewritten: a full one is followed by the next, and the oldest is removed.
import { lstatSync, lutimesSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { appendPrivateFile, readPrivateFile, removeFile } from '../archive/private-files.js';
import { attempt } from '../attempt.js';

export interface Journal {
  folder: string;
  /** A file with this many bytes is full. */
  fileBytes: number;
  files: number;
}

const DAY = 86_400_000;

/** State expires by each file's time. A file keeps the time of its first record, so that none outlives its days. */
export function append({ folder, fileBytes, files }: Journal, records: readonly object[]): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const numbers = fileNumbers(folder);
  const [newest = 0] = numbers;
  const stats = lstatSync(join(folder, `${newest}`), { throwIfNoEntry: false });
  const isClosed = stats && (stats.size >= fileBytes || Date.now() - stats.mtimeMs > DAY);
  const current = isClosed ? newest + 1 : newest;
  const path = join(folder, `${current}`);
  appendPrivateFile(path, asLines(records));
  if (stats && !isClosed) attempt(() => lutimesSync(path, stats.mtime, stats.mtime));
  for (const number of numbers) if (number <= current - files) removeFile(join(folder, `${number}`));
}

export const asLines = (records: readonly unknown[]): string =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** The records, newest first, read only as far as they are asked for. Undefined stands for one that is damaged. */
export function* readBack({ folder }: Pick<Journal, 'folder'>): Generator<unknown> {
  for (const number of fileNumbers(folder)) yield* readFileBack(join(folder, `${number}`));
}

export function* readFileBack(path: string): Generator<unknown> {
  const lines = attempt(() => readPrivateFile(path).toString().split('\n')) ?? [];
  if (lines.length < 2 || lines.pop() !== '') yield undefined;
  for (const line of lines.reverse()) yield attempt(() => JSON.parse(line));
}

/** Newest first. */
export function fileNumbers(folder: string): number[] {
  const names = attempt(() => readdirSync(folder)) ?? [];
  return names
    .filter((name) => /^\d+$/.test(name))
    .map(Number)
    .sort((a, b) => b - a);
}

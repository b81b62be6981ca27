// Reads a host's SQLite database without touching it, even while the host has it open.
import { constants, copyFileSync, existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../../attempt.js';
import { readFilePart } from '../file-part.js';
import type { Fields } from './json.js';

/** Yields the rows of a statement. */
export type Query = (sql: string, ...values: string[]) => Iterable<Fields>;

const MAGIC = 'SQLite format 3\0';

/** A pipe is never one, since looking would use up its start. */
export const isDatabase = (path: string): boolean =>
  attempt(() => statSync(path).isFile() && readFilePart(path, 'first', MAGIC.length).toString() === MAGIC) === true;

/** Yields what `read` makes of a private copy of the database. */
export async function* readDatabase<T>(path: string, read: (query: Query) => Iterable<T>): AsyncGenerator<T> {
  // SQLite as WebAssembly: Node 20 has none of its own, and this needs no compiler.
  const { Database } = (await import('node-sqlite3-wasm')).default;
  const folder = mkdtempSync(join(tmpdir(), 'rclm-database-'));
  const removeCopy = (): void => rmSync(folder, { recursive: true, force: true });
  let database: InstanceType<typeof Database> | undefined;
  try {
    // The newest rows are in the write-ahead log, beside the database.
    for (const suffix of ['', '-wal'].filter((ending) => existsSync(path + ending)))
      copyFileSync(path + suffix, join(folder, `copy${suffix}`), constants.COPYFILE_FICLONE);
    const opened = new Database(join(folder, 'copy'), { readOnly: true });
    database = opened;
    // This build reads a write-ahead log only under an exclusive lock. The first query opens the log.
    opened.exec('PRAGMA locking_mode = EXCLUSIVE; SELECT count(*) FROM sqlite_schema');
    // The open files stay readable, and an interrupted replay leaves no copy behind.
    if (process.platform !== 'win32') removeCopy();
    yield* read((sql, ...values) => opened.all(sql, values));
  } finally {
    database?.close();
    removeCopy();
  }
}

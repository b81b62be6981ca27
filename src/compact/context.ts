import { type ArchiveFile, digestOf, listArchive, type RunRecord, readRecord } from '../archive/layout.js';
import { readPrivateFile } from '../archive/private-files.js';
import { groupBy } from '../group-by.js';
import { ID_LENGTH, type Store } from '../model/store.js';
import { recordCompacted } from '../stats/record.js';
import { liveSurroundings, type Place } from '../surroundings.js';
import type { Context } from './compact.js';
import { keyOf } from './model/replies.js';
import { RECALL_COMMAND } from './notes.js';

/** An entry is saved again after this share of its life, so that it lasts as long as a history names it. */
const RENEWAL_SHARE = 0.1;
const DAY_MS = 86_400_000;

/**
 * The user's settings and archive. A history is compacted anew on every turn, so it stays out of the statistics, and
 * what the archive already holds is not saved again.
 */
export function liveContext({ env = process.env, cwd }: Pick<Place, 'env' | 'cwd'> = {}): Context {
  const { settings, store } = liveSurroundings({ env, cwd });
  let listing: Map<string, ArchiveFile[]> | undefined;
  const filesOf = (id: string): ArchiveFile[] => {
    listing ??= groupBy(listArchive(env), ({ output }) => output.slice(0, ID_LENGTH));
    return listing.get(id) ?? [];
  };

  const recordsOf = (id: string, command: string, since = 0): RunRecord[] =>
    filesOf(id)
      .flatMap((file) => (file.run && file.run.time > since && readRecord(file)) || [])
      .filter((record) => isFor(record, command));
  const read = (id: string): Buffer | undefined => {
    try {
      const file = filesOf(id).find(({ run }) => !run);
      const bytes = file && readPrivateFile(file.path);
      return bytes && digestOf(bytes).startsWith(id) ? bytes : undefined;
    } catch {
      return undefined;
    }
  };

  const load: Context['load'] = (id, command) => (recordsOf(id, command).length > 0 ? read(id)?.toString() : undefined);
  const save: Store['save'] = (entry) => {
    const id = digestOf(entry.output).slice(0, ID_LENGTH);
    const since = Date.now() - settings.archive.maxDays * DAY_MS * RENEWAL_SHARE;
    const isRecorded = recordsOf(id, entry.command, since).some(({ omitted }) => `${omitted}` === `${entry.omitted}`);
    if (isRecorded && read(id)) return id;
    recordCompacted(env, id);
    return store.save({ ...entry, callKey: callKeyOf(entry.command) });
  };
  return { env, settings, load, store: { save, recallCommand: RECALL_COMMAND } };
}

/** Too few digits to learn a command from. */
const callKeyOf = (command: string): string => keyOf(command).slice(0, 4);

/** A record that `compact` did not write, or wrote in release 0.1, has no key. */
function isFor(record: RunRecord, command: string): boolean {
  if (record.callKey) return record.callKey === callKeyOf(command);
  return record.command === command;
}

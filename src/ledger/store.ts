// Each list of the ledger is a journal of its own, so that many reads cannot push the goal out.

import { join } from 'node:path';
import { attempt } from '../attempt.js';
import type { AgentCall } from '../conversation/input.js';
import { append, type Journal, readBack } from '../conversation/journal.js';
import type { Delivery } from '../deliver/deliver.js';
import { planLine } from '../plan/plan.js';
import type { Settings } from '../settings/settings.js';
import { type Entries, type ErrorEntry, entriesOf, type FileEntry, type TestEntry } from './entries.js';
import type { Step, StepsEntry } from './plans.js';

/** Lists are oldest first. */
export interface Ledger {
  version: 1;
  goal: string | null;
  constraints: string[];
  decisions: string[];
  next_actions: string[];
  files: FileEntry[];
  tests: Omit<TestEntry, 'key'>[];
  errors: ErrorEntry[];
}

export const LEDGER = 'ledger';
const MAX_FILES = 64;
const MAX_ITEMS = 32;
const MAX_TEXT = 512;
const MAX_PATH = 768;

export const EMPTY_LEDGER: Ledger = {
  version: 1,
  goal: null,
  constraints: [],
  decisions: [],
  next_actions: [],
  files: [],
  tests: [],
  errors: [],
};

const journalOf = (folder: string, list: string): Journal => ({
  folder: join(folder, LEDGER, list),
  fileBytes: 24 * 1024,
  // A file holds one day at most.
  files: 8,
});

export function noteCall(folder: string, call: AgentCall, delivery: Delivery, settings: Settings): void {
  const plan = call.kind === 'shell' ? planLine(call.command ?? '', settings) : undefined;
  for (const [list, entries] of Object.entries(entriesOf(call, delivery, plan))) {
    if (entries.length > 0) append(journalOf(folder, list), [clipped(entries.slice(-MAX_FILES))]);
  }
}

function clipped(entries: object): object {
  return JSON.parse(
    JSON.stringify(entries, (name, value) =>
      typeof value === 'string' ? value.slice(0, name === 'path' ? MAX_PATH : MAX_TEXT) : value,
    ),
  );
}

/** What cannot be read is left out. */
export function readLedger(folder: string): Ledger {
  const read = <List extends keyof Entries>(list: List): Entries[List] =>
    [...readBack(journalOf(folder, list))].reverse().filter(Array.isArray).flat().filter(Boolean);
  const fold = (): Ledger => ({
    version: 1,
    goal: read('goal').at(-1) ?? null,
    constraints: newest(read('constraints'), String),
    decisions: newest(read('decisions'), String),
    next_actions: unfinished(read('steps')).slice(0, MAX_ITEMS),
    files: newest(keepingChanges(read('files')), ({ path }) => path, MAX_FILES),
    tests: newest(read('tests'), ({ command, key }) => `${key} ${command}`).map(({ key: _, ...test }) => test),
    errors: newest(read('errors'), ({ source, message }) => `${source}\n${message}`),
  });
  return attempt(fold) ?? EMPTY_LEDGER;
}

/** The last entry for each key, of the keys that came last. */
function newest<T>(entries: readonly T[], keyOf: (entry: T) => string, limit = MAX_ITEMS): T[] {
  const byKey = new Map<string, T>();
  for (const entry of entries) {
    byKey.delete(keyOf(entry));
    byKey.set(keyOf(entry), entry);
  }
  return [...byKey.values()].slice(-limit);
}

/** A file that was changed and then read is still a changed file. */
function keepingChanges(files: readonly FileEntry[]): FileEntry[] {
  const changes = new Map<string, FileEntry>();
  return files.map((file) => {
    if (file.operation !== 'read' && file.operation !== 'searched') changes.set(file.path, file);
    const change = changes.get(file.path);
    return change && change.operation !== 'deleted' ? change : file;
  });
}

function unfinished(entries: readonly StepsEntry[]): string[] {
  let steps: Step[] = [];
  for (const entry of entries) {
    if ('all' in entry) {
      steps = entry.all;
      continue;
    }
    const known = steps.find(({ id }) => id !== undefined && id === entry.one.id);
    if (known) Object.assign(known, entry.one);
    else steps.push(entry.one);
  }
  return steps.flatMap(({ text, done }) => (text && !done ? [text] : []));
}

// The statistics on disk: a file for each day, a JSON line for each event. One append is atomic, so runs need no lock.
import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { STATS_FOLDER } from '../archive/expire.js';
import {
  allStateFolders,
  appendPrivateFile,
  readPrivateFile,
  removeFile,
  writableStateFolder,
} from '../archive/private-files.js';

/** Tokens are estimates. Nothing here holds a command's words or its output. */
export interface CallEntry {
  type: 'call';
  /** In seconds. */
  time: number;
  host: string;
  family: string;
  observed?: true;
  /** Set when an earlier entry has counted the call, and this one only adds to its tokens. */
  part?: true;
  /** Set on the first entry of a call that rclm changed. */
  shaped?: true;
  /** What the host would have shown without rclm. */
  baseline: number;
  /** By mechanism. */
  saved?: Record<string, number>;
  /** A hash of the conversation's id. */
  conversation?: number;
  /** What ties a later recall or rerun to this call: the archive's id, and a 16-bit hash of the line. */
  id?: string;
  line?: number;
}

/** A recall of `id`, or a run of `line` with the bypass. */
export interface TakeBackEntry extends Pick<CallEntry, 'time' | 'id' | 'line'> {
  type: 'take-back';
  tokens: number;
}

/** `compact` archived an output. Its saving is not counted, so neither is a recall of it. */
export interface CompactedEntry extends Required<Pick<CallEntry, 'time' | 'id'>> {
  type: 'compacted';
}

export type Entry = CallEntry | TakeBackEntry | CompactedEntry;

export interface Day {
  day: string;
  lines: string[];
  /** Whether it reached its bound, so that its later events went uncounted. */
  isFull: boolean;
}

const DAY_FILE = /^(\d{4}-\d\d-\d\d)\.v1\.jsonl$/;
/** About 50,000 calls. */
const MAX_DAY_BYTES = 8 * 1024 * 1024;
const MAX_EARLIER_BYTES = 56 * 1024 * 1024;

/** The date in UTC, `back` days ago. Local getters and `toISOString` would load the time zone, which takes 1 ms. */
export function dayName(back = 0): string {
  const date = new Date(Date.now() - back * 86_400_000);
  const parts = [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()];
  return parts.map((part) => String(part).padStart(2, '0')).join('-');
}

export function append(env: NodeJS.ProcessEnv, entry: Entry): void {
  const folder = writableStateFolder(env, STATS_FOLDER);
  if (!folder) return;
  const path = join(folder, `${dayName()}.v1.jsonl`);
  const size = sizeOf(path);
  if (size === 0) pruneToSize(folder);
  // The newline comes first, so that a line which a full disk cut short cannot spoil the next.
  if (size < MAX_DAY_BYTES) appendPrivateFile(path, `\n${JSON.stringify(entry)}`);
}

/** The days on record, oldest first, one in memory at a time. */
export function* readDays(env: NodeJS.ProcessEnv): Generator<Day> {
  const files = allStateFolders(env, STATS_FOLDER).flatMap(dayFiles);
  for (const day of [...new Set(files.map(({ day }) => day))].sort()) {
    const contents = files.filter((file) => file.day === day).map(({ path }) => readPrivateFile(path));
    const lines = contents.flatMap((content) => content.toString().split('\n')).filter(Boolean);
    yield { day, lines, isFull: contents.some(({ length }) => length >= MAX_DAY_BYTES) };
  }
}

function pruneToSize(folder: string): void {
  let bytes = 0;
  for (const { path } of dayFiles(folder).sort((a, b) => (a.day < b.day ? 1 : -1))) {
    bytes += sizeOf(path);
    if (bytes > MAX_EARLIER_BYTES) removeFile(path);
  }
}

function dayFiles(folder: string): { day: string; path: string }[] {
  return readdirSync(folder).flatMap((name) => {
    const day = DAY_FILE.exec(name)?.[1];
    return day ? [{ day, path: join(folder, name) }] : [];
  });
}

const sizeOf = (path: string): number => lstatSync(path, { throwIfNoEntry: false })?.size ?? 0;

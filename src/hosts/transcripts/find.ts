import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../usage-error.js';
import { HOSTS } from '../all.js';

export interface TranscriptFile {
  path: string;
  bytes: number;
}

const ANY_TRANSCRIPT = /\.(?:(?:jsonl?|ndjson)(?:\.gz|\.zst)?|db)$/i;

export const isTranscriptName = (path: string): boolean => ANY_TRANSCRIPT.test(path);

/** The files that the paths name, with folders searched. With no path, the hosts' own. Each file comes once. */
export function findTranscripts(paths: readonly string[], env: NodeJS.ProcessEnv): TranscriptFile[] {
  const places = HOSTS.flatMap(({ transcripts }) => transcripts?.places(env) ?? []);
  const found = paths.length > 0 ? paths.flatMap(named) : places.flatMap((place) => search(...place));
  const files = new Map<string, TranscriptFile>();
  for (const path of found) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats) files.set(stats.isFile() ? realpathSync(path) : path, { path, bytes: stats.size });
  }
  return [...files.values()];
}

/** The hosts' own folders that hold conversations in a form that rclm cannot read. */
export function findUnreadable(env: NodeJS.ProcessEnv): { path: string; problem: string }[] {
  return HOSTS.flatMap(({ transcripts }) => transcripts?.unreadable?.(env) ?? []).flatMap(({ folders, problem }) =>
    folders.filter((folder) => entriesOf(folder)?.length).map((path) => ({ path, problem })),
  );
}

function named(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`no such file or folder: ${path}`);
  return stats.isDirectory() ? search(path, ANY_TRANSCRIPT) : [path];
}

/** Links to folders are not followed, so a cycle cannot trap the search. */
function search(folder: string, pattern: RegExp, depth = Number.POSITIVE_INFINITY): string[] {
  const entries = entriesOf(folder);
  // Reading it fails in the same way, and the report then names it.
  if (!entries) return [folder];
  // Antigravity logs a conversation twice, in full and cut down.
  const hasFullLog = entries.some(({ name }) => name === 'transcript_full.jsonl');
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return depth > 0 ? search(path, pattern, depth - 1) : [];
    const isWanted = pattern.test(path.replaceAll('\\', '/')) && !(hasFullLog && entry.name === 'transcript.jsonl');
    return isWanted && statSync(path, { throwIfNoEntry: false })?.isFile() ? [path] : [];
  });
}

/** Undefined for a folder that is there and cannot be listed. */
function entriesOf(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? [] : undefined;
  }
}

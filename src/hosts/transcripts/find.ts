import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../usage-error.js';
import { hostFolder } from '../folders.js';

export interface TranscriptFile {
  path: string;
  bytes: number;
}

const ANY_TRANSCRIPT = /\.(?:jsonl?|ndjson)(?:\.gz)?$/i;

export const isTranscriptName = (path: string): boolean => ANY_TRANSCRIPT.test(path);

/** The files that the paths name, with folders searched. With no path, the hosts' own. Each file comes once. */
export function findTranscripts(paths: readonly string[], env: NodeJS.ProcessEnv): TranscriptFile[] {
  const found = paths.length > 0 ? paths.flatMap(named) : transcriptFolders(env).flatMap((place) => search(...place));
  const files = new Map<string, TranscriptFile>();
  for (const path of found) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats) files.set(stats.isFile() ? realpathSync(path) : path, { path, bytes: stats.size });
  }
  return [...files.values()];
}

function named(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`no such file or folder: ${path}`);
  return stats.isDirectory() ? search(path, ANY_TRANSCRIPT) : [path];
}

/** Each host's folder, and which of the paths under it are transcripts. */
function transcriptFolders(env: NodeJS.ProcessEnv): [folder: string, pattern: RegExp][] {
  const gemini = hostFolder('gemini', env);
  const codex = hostFolder('codex', env);
  return [
    [join(hostFolder('claude', env), 'projects'), /\.jsonl$/],
    [join(codex, 'sessions'), /\.jsonl$/],
    [join(codex, 'archived_sessions'), /\.jsonl$/],
    [join(gemini, 'tmp'), /\/chats\/.*\.jsonl?$/],
    [join(gemini, 'antigravity-cli', 'brain'), /\/logs\/transcript(?:_full)?\.jsonl$/],
    [join(gemini, 'antigravity', 'brain'), /\/logs\/transcript(?:_full)?\.jsonl$/],
    [join(hostFolder('pi', env), 'sessions'), /\.jsonl$/],
    [join(hostFolder('copilot', env), 'session-state'), /\/(?:events|session-state\/[^/]+)\.jsonl$/],
    [join(hostFolder('cursor', env), 'projects'), /\/agent-transcripts\/.*\.jsonl$/],
  ];
}

/** Links to folders are not followed, so a cycle cannot trap the search. */
function search(folder: string, pattern: RegExp): string[] {
  const entries = entriesOf(folder);
  // Antigravity logs a conversation twice, in full and cut down.
  const hasFullLog = entries.some(({ name }) => name === 'transcript_full.jsonl');
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return search(path, pattern);
    const isWanted = pattern.test(path.replaceAll('\\', '/')) && !(hasFullLog && entry.name === 'transcript.jsonl');
    return isWanted && statSync(path, { throwIfNoEntry: false })?.isFile() ? [path] : [];
  });
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw error;
  }
}

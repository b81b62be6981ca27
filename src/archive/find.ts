import { sharedTempFolder } from '../folders.js';
import { ID_LENGTH } from '../model/store.js';
import { UsageError } from '../usage-error.js';
import { ARCHIVE_FOLDER, type ArchiveFile, listArchive, listFolders, type RunRecord, readRecord } from './layout.js';
import { foldersIn } from './private-files.js';
import { projectOf } from './project.js';

export interface ArchivePlace {
  env?: NodeJS.ProcessEnv;
  /** Decides the project that `last` means. Default: the working directory. */
  cwd?: string;
}

export interface FoundOutput {
  /** Its digest, or its live id. */
  name: string;
  /** Its copies and its records, newest first. */
  files: ArchiveFile[];
}

export interface LoggedRun extends RunRecord {
  time: number;
  /** The name of its output. */
  output: string;
}

const ID = new RegExp(`^(?:rclm://artifact/sha256/)?([0-9a-f]{${ID_LENGTH},64})$`);

/** Finds the output that `id` means, or throws an error that says why not and what to do. */
export function findOutput(id: string, { env = process.env, cwd }: ArchivePlace): FoundOutput {
  const prefix = id === 'last' ? recentRuns(1, { env, cwd })[0]?.output : ID.exec(id.toLowerCase())?.[1];
  if (!prefix) {
    if (id === 'last') throw new Error('no reduced output is kept for this project; give the id from a note');
    throw new UsageError(
      `"${id}" is not an id: give ${ID_LENGTH} or more hex digits from a note or from rclm log, or "last"`,
    );
  }
  const all = filesToSearch(env, prefix);
  const stored = new Set(all.filter(({ run }) => !run).map(({ output }) => output));
  const matches = all.filter(
    ({ output, run }) => stored.has(output) && (output.startsWith(prefix) || run?.id === prefix),
  );
  // For a moment, a run that is ending is there under both its live id and its digest.
  const names = [...new Set(matches.map(({ output }) => output))];
  const [name, ...others] = names.length > 1 ? names.filter((other) => other !== prefix) : names;
  if (!name) {
    throw new Error(
      `no output has the id ${prefix}: it has expired, was purged or is mistyped, so asking again will not help. ` +
        'Run the command again, or see rclm log',
    );
  }
  if (others.length > 0) throw new Error(`the id ${prefix} is ambiguous; give one of:\n${names.join('\n')}`);
  const files = all.filter(({ output }) => output === name);
  // A live id means one run, whatever later runs printed the same bytes.
  return { name, files: files.sort((a, b) => Number(b.run?.id === prefix) - Number(a.run?.id === prefix)) };
}

/** An id that is not this home's may be in the folder that names no home, where release 0.1 kept every sandbox's output. */
function filesToSearch(env: NodeJS.ProcessEnv, prefix: string): ArchiveFile[] {
  const own = listArchive(env);
  const isOwn = own.some(({ output, run }) => output.startsWith(prefix) || run?.id === prefix);
  return isOwn ? own : listFolders(foldersIn([sharedTempFolder(env)], ARCHIVE_FOLDER));
}

/** The project's reduced runs whose output is still kept, newest first. */
export function recentRuns(limit: number, { env = process.env, cwd }: ArchivePlace): LoggedRun[] {
  const project = projectOf(cwd);
  const files = listArchive(env);
  const stored = new Set(files.filter(({ run }) => !run).map(({ output }) => output));
  const runs: LoggedRun[] = [];
  for (const file of files) {
    if (runs.length >= limit || !file.run) break;
    const record = stored.has(file.output) ? readRecord(file) : undefined;
    if (record?.project === project) runs.push({ ...record, time: file.run.time, output: file.output });
  }
  return runs;
}

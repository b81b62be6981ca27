// A file for each installation, beside the launcher: what was asked for, and what it takes to undo it.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { writePrivateFile } from '../../archive/private-files.js';
import { dataFolder } from '../../folders.js';
import { filesIn } from '../wrap/rule-files.js';
import type { Empties } from './entries.js';

export interface Installation {
  host: string;
  /** The project's folder. Absent when it is for all of the user's work. */
  project?: string;
  options: string[];
}

/** What a file was like before rclm first changed it. It holds none of the user's settings. */
export interface Origin {
  /** The outermost folder or file that rclm created for it. */
  created?: string;
  /** Its text, if that was only white space. */
  blank?: string;
  empties: Empties;
}

export interface InstallRecord extends Installation {
  origins: Record<string, Origin>;
}

const VERSION = 1;

const folderOf = (env: NodeJS.ProcessEnv): string => join(dataFolder(env), 'installs');

/** The launcher goes by these names. */
function pathOf({ host, project }: Installation, env: NodeJS.ProcessEnv): string {
  const suffix = project ? `-${createHash('sha256').update(project).digest('hex').slice(0, 16)}` : '';
  return join(folderOf(env), `${host}${suffix}.json`);
}

export const readRecord = (installation: Installation, env: NodeJS.ProcessEnv): InstallRecord | undefined =>
  read(pathOf(installation, env));

/** For all projects or for any one. It reads no record, since `run` asks. */
export const isInstalled = (host: string, env: NodeJS.ProcessEnv): boolean =>
  filesIn(folderOf(env), '.json').some((path) => basename(path, '.json').split('-')[0] === host);

export const allRecords = (env: NodeJS.ProcessEnv): InstallRecord[] =>
  filesIn(folderOf(env), '.json').flatMap((path) => read(path) ?? []);

export function writeRecord(record: InstallRecord, env: NodeJS.ProcessEnv): void {
  mkdirSync(folderOf(env), { recursive: true, mode: 0o700 });
  writePrivateFile(pathOf(record, env), `${JSON.stringify({ ...record, version: VERSION }, null, 2)}\n`);
}

export function removeRecord(installation: Installation, env: NodeJS.ProcessEnv): void {
  rmSync(pathOf(installation, env), { force: true });
}

/** Without its record an installation can still be removed, since rclm's entries are known by their text. */
function read(path: string): InstallRecord | undefined {
  try {
    const record = JSON.parse(readFileSync(path, 'utf8'));
    return record.version === VERSION && typeof record.host === 'string' ? record : undefined;
  } catch {
    return undefined;
  }
}

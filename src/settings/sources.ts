// The files that configure rclm. The user's folder and a project's `.rclm` have the same layout.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

export interface Source {
  /** Relative to the folder: "settings.yaml" or "rules/x.yaml". */
  name: string;
  text: string;
}

export interface Sources {
  files: Source[];
  /** Why some files could not be read. Each starts with the file's path. */
  problems: string[];
}

export const SETTINGS_FILES = ['settings.yaml', 'settings.yml'];
const MAX_FILES = 500;
const MAX_FILE_BYTES = 256 * 1024;

export const holdsRules = ({ name }: Source): boolean => name.startsWith('rules/');

export function readSources(folder: string): Sources {
  const sources: Sources = { files: [], problems: [] };
  const attempt = (name: string, read: (path: string) => void): void => {
    try {
      read(join(folder, name));
    } catch (error) {
      sources.problems.push(`${join(folder, name)}: ${(error as Error).message}`);
    }
  };
  const names: string[] = [];
  // A listing also finds a link whose target is gone, which must not pass for a user with no settings.
  attempt('', () => names.push(...namesIn(folder).filter((name) => SETTINGS_FILES.includes(name))));
  attempt('rules', (path) => names.push(...ruleFiles(path).map((name) => `rules/${name}`)));
  for (const name of names) attempt(name, (path) => sources.files.push({ name, text: readSmallFile(path) }));
  return sources;
}

const namesIn = (folder: string): string[] => (existsSync(`${folder}/`) ? readdirSync(folder).sort() : []);

function ruleFiles(folder: string): string[] {
  const names = namesIn(folder).filter((name) => /^[^.].*\.ya?ml$/i.test(name));
  if (names.length > MAX_FILES) throw new Error(`it holds more than ${MAX_FILES} rule files`);
  return names;
}

function readSmallFile(path: string): string {
  const status = statSync(path);
  // Reading a FIFO or a device would never end.
  if (!status.isFile()) throw new Error('it is not a regular file');
  if (status.size > MAX_FILE_BYTES) throw new Error(`it is larger than ${MAX_FILE_BYTES / 1024} KiB`);
  return readFileSync(path, 'utf8');
}

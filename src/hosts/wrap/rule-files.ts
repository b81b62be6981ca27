import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Parses the files that exist. One that cannot be understood throws, and then nothing is wrapped. */
export function parseExisting<T>(paths: readonly string[], parse: (text: string) => T): T[] {
  return paths.filter(existsSync).map((path) => {
    try {
      return parse(readFileSync(path, 'utf8').trim());
    } catch (error) {
      throw unreadable(path, error);
    }
  });
}

export const unreadable = (path: string, error: unknown): Error =>
  new Error(`no line is wrapped, because the rules in ${path} cannot be read: ${(error as Error).message}`);

export function filesIn(folder: string, ending: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(ending)).map((name) => join(folder, name));
}

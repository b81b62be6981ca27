// Finds the two folders that configure a command.
import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { configFolder } from '../folders.js';

export interface Places {
  userFolder: string;
  /** The nearest `.rclm`, from the working directory up to the repository's root. */
  projectFolder?: string;
  /** A variable moved the user's folder into this repository, so its files and its record of trust prove nothing. */
  userFolderInRepository: boolean;
}

export function findPlaces(env: NodeJS.ProcessEnv, cwd = '.'): Places {
  const userFolder = realPath(configFolder(env));
  let projectFolder: string | undefined;
  for (let folder = realPath(cwd); ; folder = dirname(folder)) {
    const candidate = join(folder, '.rclm');
    if (!projectFolder && candidate !== userFolder && isFolder(candidate)) projectFolder = candidate;
    if (existsSync(join(folder, '.git'))) {
      return { userFolder, projectFolder, userFolderInRepository: wasMovedInto(folder, userFolder, env) };
    }
    if (folder === dirname(folder)) return { userFolder, projectFolder, userFolderInRepository: false };
  }
}

const isFolder = (path: string): boolean => existsSync(`${path}/.`);

/** People keep their home folder, or the usual configuration folder, in a repository of their own. */
function wasMovedInto(repository: string, userFolder: string, { HOME }: NodeJS.ProcessEnv): boolean {
  const holds = (path: string): boolean => `${path}${sep}`.startsWith(`${repository}${sep}`);
  return holds(userFolder) && !holds(realPath(configFolder({ HOME }))) && !(HOME && holds(realPath(HOME)));
}

/** A folder that does not exist (yet, or any more) keeps its name. */
function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

// Some hosts do not say which of their agents made a call. Hooks then note each agent that starts and ends, as an
// empty file, and a call is put down to an agent only while no other is running. A missed end only costs pointers.
import { mkdirSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { existingStateFolders, temporaryPath, writableStateFolder } from '../archive/private-files.js';
import { attempt } from '../attempt.js';
import { filesIn } from './wrap/rule-files.js';

export interface Running {
  /** Several may have the same name. */
  start(name: string): undefined;
  end(name: string): undefined;
  forget(): void;
  names(): string[];
}

const FOLDER = 'sub-agents';
/** Between a file's unique part and the agent's name. */
const SEPARATOR = '=';

/** The agents that share `scope`, such as a session or a process. */
export function runningIn(env: NodeJS.ProcessEnv, scope: string): Running {
  const own = encodeURIComponent(scope);
  const folders = (): string[] => existingStateFolders(env, FOLDER).map((folder) => join(folder, own));
  const files = (): string[] => folders().flatMap((folder) => filesIn(folder, ''));
  const nameOf = (path: string): string => decodeURIComponent(basename(path).split(SEPARATOR)[1] ?? '');
  return {
    start(name) {
      const parent = writableStateFolder(env, FOLDER);
      if (!parent) return;
      mkdirSync(join(parent, own), { recursive: true, mode: 0o700 });
      writeFileSync(temporaryPath(join(parent, own)) + SEPARATOR + encodeURIComponent(name), '', { mode: 0o600 });
    },
    end(name) {
      // Of two that end at once, each must remove a file of its own.
      const removes = (path: string): boolean => attempt(() => unlinkSync(path) ?? true) ?? false;
      files().find((path) => nameOf(path) === name && removes(path));
    },
    forget() {
      for (const folder of folders()) rmSync(folder, { recursive: true, force: true });
    },
    names: () => files().map(nameOf),
  };
}

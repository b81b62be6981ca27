// A Gemini sub-agent's calls carry its parent's id, so while one runs no call can be put down to an agent.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { existingStateFolders, temporaryPath, writableStateFolder } from '../../archive/private-files.js';
import { filesIn } from '../wrap/rule-files.js';

export interface SubAgents {
  start(): undefined;
  end(): undefined;
  forget(): void;
  mayBeRunning(): boolean;
}

const FOLDER = 'sub-agents';

/** Keeps an empty file for each one that has started and not ended. An end that is missed only stops pointers. */
export function subAgentsOf(env: NodeJS.ProcessEnv, session: string): SubAgents {
  const name = `gemini-${encodeURIComponent(session)}`;
  const folders = (): string[] => existingStateFolders(env, FOLDER).map((folder) => join(folder, name));
  const running = (): string[] => folders().flatMap((folder) => filesIn(folder, ''));
  return {
    start() {
      const parent = writableStateFolder(env, FOLDER);
      if (!parent) return;
      mkdirSync(join(parent, name), { recursive: true, mode: 0o700 });
      writeFileSync(temporaryPath(join(parent, name)), '', { mode: 0o600 });
    },
    end() {
      // Of two that end at once, each must remove a file of its own.
      for (const path of running()) {
        try {
          rmSync(path);
          return;
        } catch {}
      }
    },
    forget() {
      for (const folder of folders()) rmSync(folder, { recursive: true, force: true });
    },
    mayBeRunning: () => running().length > 0,
  };
}

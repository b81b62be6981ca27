import { rmSync } from 'node:fs';
import { type ArchivePlace, findOutput } from './find.js';
import { allRoots } from './roots.js';

/** Removes one output and the records of its runs. Returns its name. */
export function purgeOutput(id: string, place: ArchivePlace): string {
  const { name, files } = findOutput(id, place);
  for (const { path } of files) rmSync(path, { force: true });
  return name;
}

/** Removes all of this home's state. A folder that cannot be removed, as from inside a sandbox, spares no other. */
export function purgeState(env: NodeJS.ProcessEnv): { folder: string; error?: Error }[] {
  return allRoots(env).map((folder) => {
    try {
      // A run may be adding a file at this moment.
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
      return { folder };
    } catch (error) {
      return { folder, error: error as Error };
    }
  });
}

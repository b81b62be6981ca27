// Node's own "pipes" are sockets, on which `> /dev/stderr` fails and some sandboxes lose output. A FIFO is a real one.
import { spawnSync } from 'node:child_process';
import { closeSync, constants, lstatSync, openSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { removeFile, temporaryPath, writableStateFolder } from '../archive/private-files.js';
import { helperEnvironment } from '../helper-environment.js';

const ABANDONED_MS = 3_600_000;

export interface PipeEnds {
  readEnd: number;
  writeEnd: number;
  /** Opening /dev/stdout waits for ever on a FIFO with no reader. This lets it go on, to fail as on a closed pipe. */
  wakeOpeners(): void;
  /** `isIdle` says that it is empty and every writer has closed it, so that another run can have it. */
  release(isIdle: boolean): void;
}

/** Undefined where none can be made: then there is no archive either, or the system has no FIFOs. */
export function openPipes(count: number, env: NodeJS.ProcessEnv): PipeEnds[] | undefined {
  const folder = process.platform !== 'win32' && writableStateFolder(env, 'pipes');
  if (!folder) return undefined;
  // Starting `mkfifo` takes milliseconds, so a finished run leaves its FIFOs for the next, which claims them by renaming.
  const fifos = Array.from({ length: count }, (_, at) => ({
    spare: join(folder, `spare-${at}`),
    path: temporaryPath(folder),
  }));
  try {
    const missing = fifos.filter(({ spare, path }) => !move(spare, path)).map(({ path }) => path);
    if (missing.length > 0) {
      removeAbandoned(folder);
      spawnSync('mkfifo', ['-m', '600', ...missing], { stdio: 'ignore', env: helperEnvironment(env) });
    }
    return fifos.map(({ spare, path }) => {
      if (!lstatSync(path).isFIFO()) throw new Error(`${path} is not a FIFO`);
      return {
        readEnd: openToRead(path),
        writeEnd: openSync(path, constants.O_WRONLY),
        wakeOpeners() {
          try {
            closeSync(openToRead(path));
          } catch {}
        },
        release(isIdle) {
          if (!isIdle || !move(path, spare)) removeFile(path);
        },
      };
    });
  } catch {
    for (const { path } of fifos) removeFile(path);
    return undefined;
  }
}

export const openToRead = (path: string): number => openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);

function move(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch {
    return false;
  }
}

/** What killed runs left. A run that is still using one needs only its descriptors. */
export function removeAbandoned(folder: string): void {
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    if (Date.now() - (lstatSync(path, { throwIfNoEntry: false })?.ctimeMs ?? Date.now()) > ABANDONED_MS)
      removeFile(path);
  }
}

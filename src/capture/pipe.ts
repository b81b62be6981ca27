// Node's own "pipes" are sockets, on which `> /dev/stderr` fails and some sandboxes lose output. A FIFO is a real one.
import { spawnSync } from 'node:child_process';
import { closeSync, constants, lstatSync, openSync, readdirSync, readSync, renameSync } from 'node:fs';
import { Socket, type SocketConstructorOpts } from 'node:net';
import { join } from 'node:path';
import { removeFile, temporaryPath, writableStateFolder } from '../archive/private-files.js';
import { helperEnvironment } from './helper-environment.js';

const CHUNK_BYTES = 64 * 1024;
/** After the command's exit: how long a straggler such as `>(tee log)` may take, and the most that a pipe can hold. */
const STRAGGLER_MS = 100;
const PIPE_CAPACITY = 1024 * 1024;
const POLL_MS = 5;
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

/** Reads a pipe into one reused buffer, so that memory stays flat however much comes. */
export class PipeReader {
  /** Whether every writer has closed it. */
  hasEnded = false;
  private readonly buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  private readonly socket: Socket;
  private deliver?: (length: number) => void;
  private afterExit?: { deadline: number; bytesLeft: number };

  constructor(readonly fd: number) {
    const callback = (length: number): boolean => {
      this.deliver?.(length);
      return false;
    };
    // Half open, it is not destroyed at the pipe's end: destroying a socket sets up `process.stderr`, which is slow.
    const options = { fd, allowHalfOpen: true, onread: { buffer: this.buffer, callback } };
    this.socket = new Socket(options as SocketConstructorOpts);
    const end = (): void => {
      this.hasEnded = true;
      this.deliver?.(0);
    };
    this.socket.on('end', end).on('error', end);
  }

  /** The next chunk, valid until the next call. Undefined at the end, or soon after `commandExited`. */
  async read(): Promise<Buffer | undefined> {
    let length = 0;
    if (!this.hasEnded && !this.afterExit) {
      length = await new Promise<number>((deliver) => {
        this.deliver = deliver;
        this.socket.resume();
      });
    }
    if (length === 0) length = await this.readLeftovers();
    return length > 0 ? this.buffer.subarray(0, length) : undefined;
  }

  /** A background job may keep the pipe open for ever, so from here on its end is not waited for. */
  commandExited(): void {
    this.afterExit = { deadline: Date.now() + STRAGGLER_MS, bytesLeft: PIPE_CAPACITY };
    this.socket.pause();
    this.deliver?.(0);
  }

  close(): void {
    this.socket.destroy();
  }

  private async readLeftovers(): Promise<number> {
    const { afterExit } = this;
    while (afterExit && !this.hasEnded && afterExit.bytesLeft >= 0) {
      const isLate = Date.now() > afterExit.deadline;
      try {
        const length = readSync(this.fd, this.buffer);
        this.hasEnded = length === 0;
        if (isLate) afterExit.bytesLeft -= length;
        return length;
      } catch {
        if (isLate) break;
        await new Promise((wake) => setTimeout(wake, POLL_MS));
      }
    }
    return 0;
  }
}

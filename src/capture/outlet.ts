import { write, writeSync } from 'node:fs';
import { attempt } from '../attempt.js';

/** Where output is shown. Writes keep their order, and a written buffer must not change until `drained`. */
export interface Outlet {
  write(bytes: Buffer): void;
  drained(): Promise<void>;
  /** Set once a write has failed. Later ones are dropped. */
  failure?: NodeJS.ErrnoException;
}

const RETRY_MS = 5;
/** Any pipe takes this much without waiting for its reader. Later writes may wait, so they go to another thread. */
const DIRECT_BYTES = 16 * 1024;

/** Unlike `process.stdout`, it never changes a shared descriptor's blocking mode, and it starts sooner. */
export function descriptorOutlet(fd: number): Outlet {
  let queue = Promise.resolve();
  let totalBytes = 0;
  const outlet: Outlet = {
    write(bytes) {
      if (bytes.length === 0) return;
      totalBytes += bytes.length;
      const isSmall = totalBytes <= DIRECT_BYTES;
      queue = queue.then(() => {
        // After a failure, the slow way tries again and reports the error.
        const written = (isSmall && !outlet.failure && attempt(() => writeSync(fd, bytes))) || 0;
        return new Promise((done) => writeFrom(bytes, written, done));
      });
    },
    drained: () => queue,
  };

  function writeFrom(bytes: Buffer, at: number, done: () => void): void {
    if (outlet.failure || at === bytes.length) {
      done();
      return;
    }
    write(fd, bytes, at, (error, written) => {
      if (error?.code === 'EAGAIN') {
        setTimeout(writeFrom, RETRY_MS, bytes, at, done);
        return;
      }
      outlet.failure = error ?? undefined;
      writeFrom(bytes, at + written, done);
    });
  }

  return outlet;
}

export function callbackOutlet(collect: (bytes: Buffer) => void): Outlet {
  return { write: (bytes) => collect(Buffer.from(bytes)), drained: async () => {} };
}

/** A reader that has left, as `head` does, is no error. */
export function writeError({ failure }: Outlet): Error | undefined {
  return failure?.code === 'EPIPE' || failure?.code === 'ECONNRESET' ? undefined : failure;
}

/** Writes a command's whole answer to standard output. */
export async function print(text: Buffer | string): Promise<void> {
  const outlet = descriptorOutlet(1);
  outlet.write(typeof text === 'string' ? Buffer.from(text) : text);
  await outlet.drained();
  const error = writeError(outlet);
  if (error) throw error;
}

import { readSync } from 'node:fs';
import { pause } from './turns.js';

const CHUNK_BYTES = 64 * 1024;
/** A pipe that has more to give is read in whole pages. */
const PAGE_BYTES = 4096;
const CLOSING_BRACE = /\}\s*$/;

/** Reads the descriptors in turn, and stops at the end of one JSON object, since a host may leave its input open. */
export function readPayload(fds: readonly number[]): unknown {
  const chunks: Buffer[] = [];
  // `trim` also drops a byte-order mark.
  const parse = (): unknown => JSON.parse(Buffer.concat(chunks).toString().trim());
  let hasTried = false;
  for (const fd of fds) {
    for (let chunk = readChunk(fd); chunk.length > 0; chunk = readChunk(fd)) {
      chunks.push(chunk);
      // Parsing at every brace that ends a chunk would take quadratic time.
      const isMidway = hasTried && chunk.length % PAGE_BYTES === 0;
      if (isMidway || !CLOSING_BRACE.test(chunk.subarray(-8).toString())) continue;
      try {
        return parse();
      } catch {
        hasTried = true;
      }
    }
  }
  return parse();
}

function readChunk(fd: number): Buffer {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (;;) {
    try {
      return buffer.subarray(0, readSync(fd, buffer));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      pause();
    }
  }
}

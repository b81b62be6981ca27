import { open } from 'node:fs/promises';
import { pipeline, type Readable, type TransformOptions } from 'node:stream';
import { createGunzip, type ZlibOptions } from 'node:zlib';

/** The most that one record may hold: far above a real one, and under the longest string that Node can make. */
export const MAX_RECORD_BYTES = 256 * 1024 * 1024;

const NEWLINE = 0x0a;
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);
/** A last chunk that waits in the queue is unzipped together with the end, and lost when the file was cut short. */
const UNQUEUED: ZlibOptions & TransformOptions = { writableHighWaterMark: 1 };

/** A file's lines, unzipped if need be. `onRead` hears how many of the file's own bytes were just read. */
export async function* readLines(path: string, onRead: (bytes: number) => void): AsyncGenerator<string> {
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  // Not `readline`: it has no limit on a line, and newer versions also split at U+2028, which JSON may hold.
  for await (const chunk of (await openBytes(path, onRead)) as AsyncIterable<Buffer>) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      yield Buffer.concat([...pending, chunk.subarray(start, end)]).toString();
      pending = [];
      pendingBytes = 0;
      start = end + 1;
    }
    pending.push(chunk.subarray(start));
    pendingBytes += chunk.length - start;
    if (pendingBytes > MAX_RECORD_BYTES) throw new Error(`a line is longer than ${MAX_RECORD_BYTES >> 20} MiB`);
  }
  yield Buffer.concat(pending).toString();
}

async function openBytes(path: string, onRead: (bytes: number) => void): Promise<Readable> {
  const file = await open(path);
  // Read in sequence, not at an offset, so that a pipe works too.
  const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(GZIP_MAGIC.length) });
  const stream = file.createReadStream();
  stream.unshift(buffer.subarray(0, bytesRead));
  stream.on('data', (chunk) => onRead(chunk.length)).pause();
  // An error in either stream reaches whoever reads the last.
  return buffer.equals(GZIP_MAGIC) ? pipeline(stream, createGunzip(UNQUEUED), () => {}) : stream;
}

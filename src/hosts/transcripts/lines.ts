import { open } from 'node:fs/promises';
import { pipeline, type TransformOptions } from 'node:stream';
import { createGunzip, type ZlibOptions } from 'node:zlib';
import { Decompress } from 'fzstd';

/** The most that one record may hold: far above a real one, and under the longest string that Node can make. */
export const MAX_RECORD_BYTES = 256 * 1024 * 1024;

const NEWLINE = 0x0a;
/** The first two bytes of a compressed file. */
const MAGIC = { gzip: 0x1f8b, zstd: 0x28b5 };
/** One piece of a zstd file is unpacked at once, and may grow thousands of times over. */
const ZSTD_PIECE_BYTES = 4096;
/** A last chunk that waits in the queue is unzipped together with the end, and lost when the file was cut short. */
const UNQUEUED: ZlibOptions & TransformOptions = { writableHighWaterMark: 1 };

/** A file's lines, unzipped if need be. `onRead` hears how many of the file's own bytes were just read. */
export async function* readLines(path: string, onRead: (bytes: number) => void): AsyncGenerator<string> {
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  // Not `readline`: it has no limit on a line, and newer versions also split at U+2028, which JSON may hold.
  for await (const chunk of await openBytes(path, onRead)) {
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

async function openBytes(path: string, onRead: (bytes: number) => void): Promise<AsyncIterable<Buffer>> {
  const file = await open(path);
  // Read in sequence, not at an offset, so that a pipe works too.
  const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(2) });
  const stream = file.createReadStream();
  stream.unshift(buffer.subarray(0, bytesRead));
  stream.on('data', (chunk) => onRead(chunk.length)).pause();
  if (buffer.readUInt16BE() === MAGIC.zstd) return unpackZstd(stream);
  // An error in either stream reaches whoever reads the last.
  return buffer.readUInt16BE() === MAGIC.gzip ? pipeline(stream, createGunzip(UNQUEUED), () => {}) : stream;
}

async function* unpackZstd(packed: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const unpacked: Buffer[] = [];
  const decoder = new Decompress((bytes) => unpacked.push(Buffer.from(bytes)));
  for await (const chunk of packed) {
    for (let at = 0; at < chunk.length; at += ZSTD_PIECE_BYTES) {
      decoder.push(chunk.subarray(at, at + ZSTD_PIECE_BYTES));
      yield* unpacked.splice(0);
    }
  }
  // It throws if the file was cut short.
  decoder.push(new Uint8Array(), true);
  yield* unpacked;
}

import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { brotliDecompressSync, gunzipSync, inflateSync } from 'node:zlib';
import { Decompress } from 'fzstd';

/** Above what providers take in one request, which is 100 MB or less. */
export const MAX_BODY_BYTES = 128_000_000;

/** The whole body, or a stream of all of it once it is past the limit. */
export async function readBody(request: IncomingMessage): Promise<Buffer | Readable> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_BODY_BYTES) return Readable.from(followedBy(chunks, request), { objectMode: false });
  }
  return Buffer.concat(chunks);
}

async function* followedBy(chunks: Buffer[], rest: Readable): AsyncGenerator<Buffer> {
  yield* chunks.splice(0);
  yield* rest;
}

/** Undoes a content encoding. Throws for one that is unknown, and for a body that grows past the limit. */
export function decode(body: Buffer, encoding = 'identity'): Buffer {
  const limit = { maxOutputLength: MAX_BODY_BYTES };
  switch (encoding.toLowerCase()) {
    case 'identity':
      return body;
    case 'gzip':
      return gunzipSync(body, limit);
    case 'deflate':
      return inflateSync(body, limit);
    case 'br':
      return brotliDecompressSync(body, limit);
    case 'zstd':
      return unzstd(body);
    default:
      throw new Error(`the content encoding ${encoding} is not read`);
  }
}

function unzstd(body: Buffer): Buffer {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new Decompress((chunk) => {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new Error('the body is too large');
    chunks.push(chunk);
  });
  stream.push(body, true);
  return Buffer.concat(chunks);
}

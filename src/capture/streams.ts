import type { Run } from './prepare.js';
import { isSamePlace, isTerminal, type Reader, readerOf } from './reader.js';

/** One place that the command's output goes to. */
export interface Stream {
  fds: readonly [1 | 2, ...2[]];
  reader: Reader;
}

export const ONE_STREAM: Stream = { fds: [1, 2], reader: 'host' };

/** One stream when standard output and standard error go to the same place, else two. */
export function streamsFor(isOnePlace: boolean, readerOn: (fd: 1 | 2) => Reader): [Stream, ...Stream[]] {
  if (isOnePlace) return [{ fds: [1, 2], reader: readerOn(1) }];
  return [
    { fds: [1], reader: readerOn(1) },
    { fds: [2], reader: readerOn(2) },
  ];
}

/** The streams of this process. */
export function findStreams({ request, env }: Run): [Stream, ...Stream[]] {
  return streamsFor(isSamePlace(1, 2), (fd) => {
    if (isTerminal(fd)) return 'terminal';
    if (request.reader) return request.reader === 'program' ? 'program' : 'host';
    return readerOf(fd, env, request.aliased);
  });
}

// What a model answered before. Reusing it saves a request and repeats the same bytes for the provider's cache.

import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { readPrivateFile, writableStateFolder, writePrivateFile } from '../../archive/private-files.js';
import { attempt } from '../../attempt.js';

export interface Replies {
  get(key: string): string | undefined;
  set(key: string, reply: string): void;
}

const FORMAT_VERSION = 1;

export const keyOf = (...parts: readonly unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex');

/** Storage trouble only means that the model is asked again. Replies expire as the archive does. */
export function openReplies(env: NodeJS.ProcessEnv): Replies {
  const folder = writableStateFolder(env, `model-replies-v${FORMAT_VERSION}`);
  if (folder === undefined) return { get: () => undefined, set() {} };
  return {
    get: (key) => attempt(() => readPrivateFile(join(folder, key)).toString()),
    set: (key, reply) => attempt(() => writePrivateFile(join(folder, key), reply)),
  };
}

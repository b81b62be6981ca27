// A folded output has no recall note, so its text does not show that rclm made it. An empty file named by its digest
// does, for a proxy that meets the text on its way to the model.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../attempt.js';
import { digestOf } from './layout.js';
import { appendPrivateFile, existingStateFolders, writableStateFolder } from './private-files.js';

const FOLDER = 'folded-v1';

/** Hosts trim an output. */
const nameOf = (text: string): string => digestOf(Buffer.from(text.trim()));

export function noteFolded(env: NodeJS.ProcessEnv, shown: string): void {
  const folder = writableStateFolder(env, FOLDER);
  if (folder) attempt(() => appendPrivateFile(join(folder, nameOf(shown)), ''));
}

export function wasFolded(env: NodeJS.ProcessEnv, text: string): boolean {
  return existingStateFolders(env, FOLDER).some((folder) => existsSync(join(folder, nameOf(text))));
}

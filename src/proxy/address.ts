// The unguessable part of the proxy's URLs.
import { createHmac, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { readPrivateFile } from '../archive/private-files.js';
import { attempt } from '../attempt.js';
import { formsFolder, writeFormsFile } from './forms.js';

const SECRET_BYTES = 16;

export const newSecret = (): string => randomBytes(SECRET_BYTES).toString('hex');

/** The same after a restart, so that a running agent carries on. Another upstream never gets that agent's key. */
export function lastingSecret(env: NodeJS.ProcessEnv, port: number, upstream = ''): string {
  const path = join(formsFolder(env), 'address-key');
  const key = attempt(() => readPrivateFile(path).toString()) || newSecret();
  // Written at every start, since what lies unused in this folder expires.
  attempt(() => writeFormsFile(path, key));
  return createHmac('sha256', key).update(`${port} ${upstream}`).digest().toString('hex', 0, SECRET_BYTES);
}

import { purgeOutput, purgeState } from '../archive/purge.js';
import { print } from '../capture/outlet.js';
import { ID_LENGTH } from '../model/store.js';
import type { Invocation } from './table/spec.js';

export async function main({ operands: [id] }: Invocation): Promise<number> {
  const removed = id === undefined ? purgeState(process.env) : [purgeOutput(id, {}).slice(0, ID_LENGTH)];
  await print(removed.map((name) => `Removed ${name}\n`).join('') || 'Nothing is stored.\n');
  return 0;
}

import { describeState } from '../archive/inventory.js';
import { purgeOutput, purgeState } from '../archive/purge.js';
import { print } from '../capture/outlet.js';
import type { Invocation } from '../model/command-line.js';
import { ID_LENGTH } from '../model/store.js';

export async function main({ operands: [id] }: Invocation): Promise<number> {
  if (id !== undefined) {
    await print(`Removed ${purgeOutput(id, {}).slice(0, ID_LENGTH)}\n`);
    return 0;
  }
  const contents = describeState(process.env);
  const results = purgeState(process.env);
  if (results.length === 0) await print('Nothing is stored.\n');
  for (const { folder, error } of results) {
    if (error) process.stderr.write(`rclm: ${folder} could not be removed: ${error.message}\n`);
    else await print(`Removed ${folder}${contents.has(folder) ? `: ${contents.get(folder)}` : ''}\n`);
  }
  return results.some(({ error }) => error) ? 1 : 0;
}

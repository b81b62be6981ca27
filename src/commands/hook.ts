import { readFileSync } from 'node:fs';
import { print } from '../capture/outlet.js';
import { findHost, HOST_NAMES } from '../hosts/all.js';
import { answerHook } from '../hosts/answer.js';
import type { Invocation } from './table/spec.js';

export async function main({ operands: [name, event], flags }: Invocation): Promise<number> {
  const host = findHost(name);
  // Not a usage error: to some hosts status 2 means "block the tool".
  if (!host) throw new Error(`unknown host "${name}"; the hosts are ${HOST_NAMES.join(', ')}`);
  const launcher = String(flags.launcher ?? process.argv[1]);
  const reply = await answerHook(() => JSON.parse(readFileSync(0, 'utf8').trim()), {
    host,
    event,
    env: process.env,
    launcher,
  });
  if (reply) await print(`${reply}\n`);
  return 0;
}

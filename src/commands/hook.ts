import { print } from '../capture/outlet.js';
import { findHost, HOST_NAMES } from '../hosts/all.js';
import { answerHook } from '../hosts/answer.js';
import { readPayload } from '../hosts/payload.js';
import type { Invocation } from '../model/command-line.js';

export async function main({ operands: [name, event], flags }: Invocation): Promise<number> {
  const host = findHost(name);
  // Not a usage error: to some hosts status 2 means "block the tool".
  if (!host) throw new Error(`unknown host "${name}"; the hosts are ${HOST_NAMES.join(', ')}`);
  const launcher = String(flags.launcher ?? process.argv[1]);
  const { env } = process;
  const fds = env.RCLM_PAYLOAD_REST ? [0, Number(env.RCLM_PAYLOAD_REST)] : [0];
  const reply = await answerHook(() => readPayload(fds), { host, event, env, launcher });
  if (reply) await print(`${reply}\n`);
  return 0;
}

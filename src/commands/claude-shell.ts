import { endLike } from '../capture/end-like.js';
import { routedRequest } from '../capture/routed.js';
import { runCommand } from '../capture/run.js';
import { HOSTS } from '../hosts/all.js';
import type { Host } from '../hosts/host.js';
import type { Invocation } from '../model/command-line.js';

/** What a launcher of format 1 calls for the one host that has a shell prefix. It leaves the running of the command to Node. */
export async function main({ flags, rest: [script = ''] }: Invocation): Promise<number> {
  const host = HOSTS.find(({ shellPrefix }) => shellPrefix) as Host;
  const request = await routedRequest(host, script, String(flags.launcher));
  return endLike(await runCommand({ ...request, command: [process.env.SHELL || '/bin/bash', '-c', script] }));
}

import { endLike } from '../capture/end-like.js';
import { routedRequest } from '../capture/routed.js';
import { runCommand } from '../capture/run.js';
import { claude } from '../hosts/claude/host.js';
import type { Invocation } from './table/spec.js';

/** What a launcher of format 1 calls. It leaves the running of the command to Node. */
export async function main({ flags, rest: [script = ''] }: Invocation): Promise<number> {
  const request = await routedRequest(claude, script, String(flags.launcher));
  return endLike(await runCommand({ ...request, command: [process.env.SHELL || '/bin/bash', '-c', script] }));
}

import { findLauncher, NODE_STATUS, showBeside } from '../capture/beside.js';
import { prepare } from '../capture/prepare.js';
import { routedRequest } from '../capture/routed.js';
import { hostNamed } from '../hosts/all.js';
import type { Invocation } from '../model/command-line.js';

/** Shows the output of a command that an installed route has handed to the launcher, which runs it. */
export async function main({ operands: [name = '', script = ''], flags }: Invocation): Promise<number> {
  const launcher = findLauncher();
  // The route has said who reads, even if this agent was started by another's command.
  delete process.env.RCLM_ACTIVE;
  const request = await routedRequest(hostNamed(name), script, String(flags.launcher));
  if (launcher) return showBeside(request, launcher);

  // On a terminal, the launcher first asks whether to capture the command at all.
  const run = prepare(request);
  return run.plan?.unattended && !run.isBypass ? NODE_STATUS.done : 0;
}

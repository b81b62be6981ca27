// For `rclm with`: how to start an agent so that its shells, and no others, read the start-up files.
import { UsageError } from '../../usage-error.js';
import { HOSTS } from '../all.js';
import type { Host } from '../host.js';
import { other } from '../registry.js';
import { install } from '../setup/install.js';
import { isInstalled } from '../setup/records.js';
import { targetFor } from '../setup/target.js';
import { agentVariables } from './environment.js';
import { PID_VARIABLE } from './setup.js';

export interface Start {
  /** For bash, before the agent's command. */
  shellArguments: string[];
  env: NodeJS.ProcessEnv;
}

export async function prepareStart(program: string, named: Host | undefined, env: NodeJS.ProcessEnv): Promise<Start> {
  const host = named ?? HOSTS.find((known) => known.program === program && !known.needsOption) ?? other;
  if (!host.isStartedByRclm)
    throw new UsageError(`${host.title} needs no rclm with. Run rclm install ${host.name}, and start it as usual`);
  // That writes only into rclm's own folder, so the user need not be asked.
  if (host === other) install(await targetFor(host, env), false);
  if (!isInstalled(host.name, env)) throw new UsageError(`first run: rclm install ${host.name}`);
  return {
    // The shell becomes the agent, and so knows its id. With -p it reads no start-up file itself.
    shellArguments: ['-p', '-c', `export ${PID_VARIABLE}=$$; exec "$@"`, 'rclm'],
    env: { ...env, ...agentVariables(host.name, env) },
  };
}

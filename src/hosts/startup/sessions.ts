// A shell cannot see which conversation it runs for. The host's hooks can, so they note each conversation and
// sub-agent that is open in the agent's process, and a command is put down to one only while no other is open.
import { type Running, runningIn } from '../running.js';

/** Names one start of the agent, for its hooks and its shells alike: the host's name, a dot and a random part. */
export const START_VARIABLE = 'RCLM_AGENT_START';
export const SUB_AGENT = 'sub-agent';

/** Undefined where the variable comes from another agent, in whose shell this one was started. */
export function startOf(host: string, env: NodeJS.ProcessEnv): string | undefined {
  const start = env[START_VARIABLE];
  return start?.startsWith(`${host}.`) ? start : undefined;
}

export function openIn(host: string, env: NodeJS.ProcessEnv): Running | undefined {
  const start = startOf(host, env);
  return start ? runningIn(env, start) : undefined;
}

/** Undefined also where the hooks have not run, since nothing would then report a compaction. */
export function onlySession(host: string, env: NodeJS.ProcessEnv): string | undefined {
  const [session, ...others] = openIn(host, env)?.names() ?? [];
  return others.length === 0 && session !== SUB_AGENT ? session : undefined;
}

// The variables that lead one agent's shells to the start-up files. They are set in that agent's process alone.
import { randomUUID } from 'node:crypto';
import { OWN_PREFIX, ownVariables, STARTUP_VARIABLES, startupVariables } from './files.js';
import { START_VARIABLE } from './sessions.js';

export function agentVariables(host: string, env: NodeJS.ProcessEnv): Record<string, string> {
  const own = ownVariables(env);
  return {
    ...startupVariables(host, env),
    ...Object.fromEntries(STARTUP_VARIABLES.map((name) => [OWN_PREFIX + name, own[name] ?? ''])),
    // A first-level bash whose input is a socket takes itself for a remote login, and skips BASH_ENV.
    SHLVL: Number(env.SHLVL) > 0 ? String(env.SHLVL) : '1',
    [START_VARIABLE]: `${host}.${randomUUID()}`,
  };
}

// The host in whose shell rclm was started, for the commands that an agent types itself.
import { BYPASS_BY_COMMENT } from '../model/host.js';
import { HOSTS } from './all.js';
import type { Host } from './host.js';

/** Several, where one agent was started from another's shell. */
export const hostsAround = (env: NodeJS.ProcessEnv): Host[] =>
  HOSTS.filter(({ shellVariable }) => shellVariable && env[shellVariable]);

/** Undefined for a person, and for an unknown agent, whose rules the bypass might hide a command from. */
export function bypassAdvice(env: NodeJS.ProcessEnv): string | undefined {
  const forms = hostsAround(env).map(({ bypass }) => bypass);
  // A host has a form of its own only where the usual one is unsafe.
  const bypass = forms.find((form) => form !== BYPASS_BY_COMMENT) ?? forms[0];
  return bypass && `For a command's exact output, ${bypass}.`;
}

// The host in whose shell rclm was started, for the commands that an agent types itself.

import { existsSync } from 'node:fs';
import { BYPASS_BY_COMMENT } from '../model/host.js';
import { HOSTS } from './all.js';
import type { Host } from './host.js';
import { launcherPath } from './setup/launcher.js';
import { isInstalled } from './setup/records.js';
import { recallCommandOf } from './shell-word.js';
import { startOf } from './startup/sessions.js';

/** Several, where one agent was started from another's shell. */
export const hostsAround = (env: NodeJS.ProcessEnv): Host[] =>
  HOSTS.filter(({ name, shellVariable }) => (shellVariable && env[shellVariable]) || startOf(name, env));

/** Undefined for a person, and for an unknown agent, whose rules the bypass might hide a command from. */
export function bypassAdvice(env: NodeJS.ProcessEnv): string | undefined {
  const forms = hostsAround(env).flatMap(({ program, bypass }) => (program ? bypass : []));
  // A host has a form of its own only where the usual one is unsafe.
  const bypass = forms.find((form) => form !== BYPASS_BY_COMMENT) ?? forms[0];
  return bypass && `For a command's exact output, ${bypass}.`;
}

/** The recall command in the notes of this host's hooks, so that a typed `rclm run` names the same: one rule allows it. */
export function installedRecallCommand(env: NodeJS.ProcessEnv): string | undefined {
  const host = hostsAround(env).find(({ name }) => isInstalled(name, env));
  return host && recallCommandIn(host, env);
}

/** Undefined unless rclm is installed in the host. */
export function recallCommandIn(host: Host, env: NodeJS.ProcessEnv): string | undefined {
  const programs = isInstalled(host.name, env) ? [host.recallProgram?.(env), launcherPath(env)] : [];
  const program = programs.find((path) => path && existsSync(path));
  return program && recallCommandOf(program);
}

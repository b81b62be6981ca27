import type { Habits } from '../model/habits.js';
import { UsageError } from '../usage-error.js';
import type { Host } from './host.js';
import * as registry from './registry.js';

export const HOSTS: readonly Host[] = Object.values(registry);
export const HOST_NAMES: readonly string[] = HOSTS.map(({ name }) => name);

export const findHost = (name: unknown): Host | undefined => HOSTS.find((host) => host.name === name);

/** For a name that a user typed. */
export function hostNamed(name: string): Host {
  const host = findHost(name.toLowerCase());
  if (!host) throw new UsageError(`unknown host "${name}"; the hosts are ${HOST_NAMES.join(', ')}`);
  return host;
}

/** Each flag of `rclm install` that only some hosts take, without its dashes. */
export const HOST_OPTIONS: readonly string[] = [...new Set(HOSTS.flatMap(({ options = {} }) => Object.keys(options)))];

export const hostsTaking = (option: string): Host[] => HOSTS.filter(({ options }) => options?.[option]);

/**
 * An unknown agent that calls its tool `view_file` may word its results as that tool's host does. Each habit is checked
 * against the text, but for how reads are numbered, which is therefore left out.
 */
export function habitsOfTool(tool = ''): Habits | undefined {
  const owner = HOSTS.find(({ habits, tools }) => habits && Object.values(tools).some((names) => names.includes(tool)));
  return owner && { ...owner.habits, reads: undefined };
}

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

import { HOSTS } from '../all.js';
import type { ProxiedHost } from './host-proxy.js';

let loaded: Promise<ProxiedHost[]> | undefined;

export function loadProxiedHosts(): Promise<ProxiedHost[]> {
  loaded ??= Promise.all(HOSTS.flatMap((host) => host.proxy?.().then(({ proxy }) => ({ ...host, ...proxy })) ?? []));
  return loaded;
}

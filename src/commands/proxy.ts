import { endLike } from '../capture/end-like.js';
import { takeInherited } from '../capture/inherited.js';
import { isHttpUrl } from '../hosts/proxy/host-proxy.js';
import { loadProxiedHosts } from '../hosts/proxy/load.js';
import type { Invocation } from '../model/command-line.js';
import { lastingSecret } from '../proxy/address.js';
import { hostStartedBy, runAgent } from '../proxy/agent.js';
import { startProxy } from '../proxy/server.js';
import { UsageError } from '../usage-error.js';
import { wholeNumber } from '../whole-number.js';

const HIGHEST_PORT = 65_535;

export async function main({ flags, rest: agent }: Invocation): Promise<number> {
  const { env } = process;
  const [program] = agent;
  const upstream = flags.upstream === undefined ? undefined : String(flags.upstream);
  const port = wholeNumber('--port', flags.port);
  if (program !== undefined && upstream !== undefined)
    throw new UsageError('give an agent or --upstream, not both: an agent keeps its own endpoint');
  if (program === undefined && upstream === undefined && port === undefined)
    throw new UsageError('proxy needs an agent after --, or --upstream URL; see rclm proxy --help');
  if (upstream !== undefined && !isHttpUrl(upstream)) throw new UsageError('--upstream must be an http(s) URL');
  if (port !== undefined && port > HIGHEST_PORT) throw new UsageError(`--port must be at most ${HIGHEST_PORT}`);

  // The terminal is the agent's, and Node would print a library's warnings there.
  process.removeAllListeners('warning');
  const ignored = takeInherited(env).ignoredSignals;
  for (const signal of ignored) process.on(signal, () => {});
  const hosts = await loadProxiedHosts();
  const isForAgent = program !== undefined;
  const host = isForAgent ? hostStartedBy(program, hosts) : undefined;
  const markers = readMarkers(flags.markers ?? isForAgent);
  const proxy = await startProxy({ env, hosts, host, markers, port: port ?? 0, onlyAgents: isForAgent });
  if (!isForAgent) {
    const secret = port ? lastingSecret(env, port, upstream) : undefined;
    process.stdout.write(`${proxy.add({ upstream, secret })}\n`);
    return 0;
  }

  const ending = await runAgent(agent, { env, ignored, proxy, host });
  if (ending.status === 0 && !proxy.wasUsed())
    process.stderr.write('rclm: no request to a model came through the proxy\n');
  return endLike(ending);
}

function readMarkers(given: string | boolean): boolean {
  if (typeof given === 'boolean') return given;
  if (given !== 'on' && given !== 'off') throw new UsageError(`--markers must be on or off, got "${given}"`);
  return given === 'on';
}

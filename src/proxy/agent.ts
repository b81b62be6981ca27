// Runs an agent with its requests going through a proxy.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Ending } from '../capture/request.js';
import { cameFromKeyboard, catchSignals } from '../capture/signals.js';
import { withWaiter } from '../capture/waiter.js';
import { HOSTS } from '../hosts/all.js';
import type { Host } from '../hosts/host.js';
import { isHttpUrl, type Launch, type ProxiedHost, type Start } from '../hosts/proxy/host-proxy.js';
import { launchBySetVariables, launchByVariables } from '../hosts/proxy/variables.js';
import { UsageError } from '../usage-error.js';
import { LOOPBACK, type RunningProxy } from './server.js';

/** As a shell reports a program that it cannot find, and one that it cannot run. */
const NOT_FOUND = 127;
const NOT_RUNNABLE = 126;

export const hostStartedBy = <Known extends Host>(program: string, hosts: readonly Known[]): Known | undefined =>
  hosts.find((host) => [host.program, host.title].includes(basename(program)));

interface AgentOptions {
  env: NodeJS.ProcessEnv;
  /** The signals that were ignored when rclm started, as under nohup. */
  ignored: readonly NodeJS.Signals[];
  proxy: RunningProxy;
  host?: ProxiedHost;
}

export async function runAgent(
  [program = '', ...args]: readonly string[],
  { env, ignored, proxy, host }: AgentOptions,
): Promise<Ending> {
  let folder: string | undefined;
  const start: Start = {
    args,
    env,
    cwd: process.cwd(),
    route(upstream, options) {
      if (typeof upstream === 'string' && !isHttpUrl(upstream)) throw new Error('its endpoint is not an http(s) URL');
      return proxy.add({ upstream, onlyForwards: options?.isPublic });
    },
    file(name, content) {
      folder ??= mkdtempSync(join(tmpdir(), 'rclm-proxy-'));
      writeFileSync(join(folder, name), content, { mode: 0o600 });
      return join(folder, name);
    },
  };
  try {
    const launch = launchOf(program, start, host);
    // With no shell that waits in between, a signal reaches the agent itself, which ends its own children.
    const argv = withWaiter([program, ...(launch.args ?? args)], ignored, false);
    return await run(argv, { ...env, ...sparingLoopback(env), ...launch.env });
  } finally {
    proxy.close();
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

function launchOf(program: string, start: Start, host?: ProxiedHost): Launch {
  try {
    if (host) return host.launch(start);
    return hostStartedBy(program, HOSTS) ? launchBySetVariables(start) : launchByVariables(start);
  } catch (error) {
    throw new UsageError(`cannot proxy ${host?.title ?? program}: ${(error as Error).message}`);
  }
}

/** The user's own HTTP proxy cannot reach this one, and must not learn its URL. */
function sparingLoopback(env: NodeJS.ProcessEnv): Record<string, string> {
  const hasProxy = Object.entries(env).some(([name, value]) => /^(?:https?|all)_proxy$/i.test(name) && value);
  const spared = env.no_proxy || env.NO_PROXY;
  if (!hasProxy || spared === '*') return {};
  const list = spared ? `${spared},${LOOPBACK}` : LOOPBACK;
  return { NO_PROXY: list, no_proxy: list };
}

async function run([program = '', ...args]: readonly string[], env: NodeJS.ProcessEnv): Promise<Ending> {
  const agent = spawn(program, args, { env, stdio: 'inherit' });
  const release = catchSignals((signal) => void (cameFromKeyboard(signal) || agent.kill(signal)));
  try {
    const [status, signal] = (await once(agent, 'exit')) as [number, NodeJS.Signals | null];
    return signal ? { status: 128 + constants.signals[signal], signal } : { status };
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    process.stderr.write(`rclm: ${program}: ${isMissing ? 'command not found' : (error as Error).message}\n`);
    return { status: isMissing ? NOT_FOUND : NOT_RUNNABLE };
  } finally {
    release();
  }
}

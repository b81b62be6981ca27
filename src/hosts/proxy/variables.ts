// Points an agent at the proxy through the variables that the providers' SDKs read.
import { join } from 'node:path';
import { parse } from 'dotenv';
import { upwardFrom } from '../upward.js';
import { readConfigs } from './config-files.js';
import type { Launch, Start, Upstream } from './host-proxy.js';

export interface Endpoint {
  /** The variables that name it. */
  names: string[];
  /** Where a client goes when none of them is set. Absent: it is proxied only when one is. */
  usual?: Upstream;
}

export const ANTHROPIC = 'https://api.anthropic.com';
export const OPENAI = 'https://api.openai.com/v1';
export const GOOGLE = 'https://generativelanguage.googleapis.com';

const USUAL_ENDPOINTS: Endpoint[] = [
  {
    names: ['ANTHROPIC_BASE_URL', 'ANTHROPIC_API_BASE'],
    // Anthropic's SDK adds the version to the base URL, and the AI SDK expects to find it there.
    usual: (path) => (path.startsWith('/v1/') ? ANTHROPIC : `${ANTHROPIC}/v1`),
  },
  { names: ['OPENAI_BASE_URL', 'OPENAI_API_BASE'], usual: OPENAI },
  { names: ['GOOGLE_GEMINI_BASE_URL'], usual: GOOGLE },
  { names: ['KIMI_MODEL_BASE_URL'] },
];

/**
 * For a host that keeps its endpoint in files which rclm does not read. A usual endpoint in a variable could beat
 * those, and so get a key that is meant for another provider.
 */
export function launchBySetVariables(start: Start): Launch {
  const launch = launchByVariables(start, {
    endpoints: USUAL_ENDPOINTS.map(({ names }) => ({ names })),
    otherFiles: [],
  });
  if (Object.keys(launch.env).length > 0) return launch;
  throw new Error('export the variable that names its endpoint, or give it the URL of rclm proxy --upstream URL');
}

export const readDotEnv = (paths: readonly string[]): Record<string, string>[] => readConfigs(paths, parse);

export const projectDotEnv = ({ cwd }: Start): string[] => upwardFrom(cwd).map((folder) => join(folder, '.env'));

/**
 * `ownFiles` are dotenv files that the agent is known to read, and `otherFiles` those that it may. A variable of ours
 * would hide an endpoint in one of those and so send its key elsewhere, so such a provider is left alone.
 */
export function launchByVariables(
  start: Start,
  { endpoints = USUAL_ENDPOINTS, ownFiles = [] as string[], otherFiles = projectDotEnv(start) } = {},
): Required<Pick<Launch, 'env'>> {
  const known = Object.assign({}, ...readDotEnv(ownFiles), start.env);
  const possible = Object.assign({}, ...readDotEnv(otherFiles));
  const entries = endpoints.flatMap(({ names, usual }) => {
    // A client may prefer one name to another, so where the user has set any, no other is set.
    const set = names.filter((name) => known[name]);
    if (set.length > 0) return set.map((name) => [name, start.route(known[name])]);
    if (!usual || names.some((name) => possible[name])) return [];
    return names.map((name) => [name, start.route(usual)]);
  });
  return { env: Object.fromEntries(entries) };
}

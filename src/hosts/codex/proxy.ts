import { join } from 'node:path';
import { attempt } from '../../attempt.js';
import { readConfigs } from '../proxy/config-files.js';
import { flagValues, type HostProxy, type Launch, type Start, type Upstream } from '../proxy/host-proxy.js';
import { OPENAI } from '../proxy/variables.js';
import { parseToml } from '../setup/toml-text.js';
import { codex } from './host.js';
import { classifyScript, codexHeader } from './transcript-shell.js';

const SCRIPT_TOOL = 'exec';
const SYSTEM_CONFIG = '/etc/codex/config.toml';
const CHATGPT = 'https://chatgpt.com/backend-api/codex';
const byLogin: Upstream = (_path, headers) => (headers['chatgpt-account-id'] ? CHATGPT : OPENAI);

export const proxy: HostProxy = {
  userAgent: /^codex[_-]/i,
  classify({ name, input }) {
    const isScript = name === SCRIPT_TOOL && typeof input === 'string' && input.includes('tools.');
    return isScript ? classifyScript(input) : undefined;
  },
  frame(text) {
    const frame = codexHeader(text);
    const isObject = frame.body.startsWith('{"chunk_id":') || text.startsWith('{"output":');
    return isObject ? { ...frame, fields: ['output'] } : frame;
  },
  launch,
};

function launch(start: Start): Launch {
  const { args, env } = start;
  const overrides = flagValues(args, '-c', '--config');
  const profile = flagValues(args, '-p', '--profile').map(({ value }) => `${value}.config.toml`);
  const files = ['config.toml', ...profile].map((name) => join(codex.folder(env), name));
  const layers = [
    ...readConfigs([SYSTEM_CONFIG, ...files], parseToml),
    ...overrides.map(({ value }) => layerOf(value)),
  ];
  const setting = (...keys: string[]): string | undefined =>
    layers
      .map((layer) => keys.reduce((table: unknown, key) => Object(table)[key], layer))
      .findLast((value) => typeof value === 'string');

  const provider = setting('model_provider') ?? 'openai';
  const keys = provider === 'openai' ? ['openai_base_url'] : ['model_providers', provider, 'base_url'];
  const upstream = setting(...keys) ?? (provider === 'openai' ? byLogin : undefined);
  if (!upstream) throw new Error(`the provider "${provider}" has no base_url in ${files[0]}`);
  const override = `${keys.join('.')}=${JSON.stringify(start.route(upstream, { isPublic: true }))}`;
  // Overrides after a subcommand replace those before it, so this one stands beside the user's last.
  return { args: args.toSpliced(overrides.at(-1)?.end ?? 0, 0, '-c', override) };
}

/** As in Codex, a value that is not TOML is a string. */
function layerOf(override: string): unknown {
  const quoted = override.replace(/=(.*)/s, (_, value) => `=${JSON.stringify(value.trim())}`);
  return attempt(() => parseToml(override)) ?? attempt(() => parseToml(quoted));
}

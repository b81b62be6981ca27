import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { getNodeValue } from 'jsonc-parser';
import { readConfigs } from '../proxy/config-files.js';
import type { HostProxy, Launch, Start } from '../proxy/host-proxy.js';
import { rerouteModule, urlsIn } from '../proxy/reroute.js';
import { parseObject } from '../setup/json-members.js';
import { upwardFrom } from '../upward.js';
import { opencodeRead, opencodeShell } from './frames.js';
import { opencode } from './host.js';

const OWN_PROVIDER = 'https://opencode.ai';
const CONFIG_NAMES = ['config.json', 'opencode.json', 'opencode.jsonc'];

export const proxy: HostProxy = {
  userAgent: /^opencode\//,
  frame(text, { kind }) {
    if (kind === 'shell') return opencodeShell(text);
    return kind === 'read' ? opencodeRead(text) : undefined;
  },
  launch,
};

function launch(start: Start): Launch {
  const { env, cwd } = start;
  const content = env.OPENCODE_CONFIG_CONTENT || '{}';
  const projects = upwardFrom(cwd).flatMap((folder) => [folder, join(folder, '.opencode')]);
  const folders = [opencode.folder(env), env.OPENCODE_CONFIG_DIR ?? [], projects].flat();
  const files = [env.OPENCODE_CONFIG ?? [], ...folders.map((at) => CONFIG_NAMES.map((name) => join(at, name)))].flat();
  const configured = [...readConfigs(files, urlsIn).flat(), ...urlsIn(content)].map((url) =>
    url.replace(/\{env:(\w+)\}/g, (_, name) => env[name] ?? ''),
  );
  const urls = [OWN_PROVIDER, env.ANTHROPIC_BASE_URL ?? '', env.OPENAI_BASE_URL ?? '', ...configured];

  const path = start.file('rclm-proxy.js', rerouteModule(start, urls, 'export const RclmProxy = async () => ({});'));
  const config = getNodeValue(parseObject(content));
  const plugin = [...(config.plugin ?? []), pathToFileURL(path).href];
  return { env: { OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...config, plugin }) } };
}

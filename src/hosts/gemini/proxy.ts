import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { getNodeValue } from 'jsonc-parser';
import { upwardFrom } from '../folders.js';
import { readConfigs } from '../proxy/config-files.js';
import type { HostProxy, Launch, Start } from '../proxy/host-proxy.js';
import { type Endpoint, GOOGLE, launchByVariables, readDotEnv } from '../proxy/variables.js';
import { parseObject } from '../setup/json-members.js';
import { geminiFileTool, geminiShell, geminiUntrusted } from './frames.js';
import { gemini } from './host.js';

const ENDPOINTS: Endpoint[] = [
  { names: ['GOOGLE_GEMINI_BASE_URL'], usual: GOOGLE },
  { names: ['CODE_ASSIST_ENDPOINT'], usual: 'https://cloudcode-pa.googleapis.com' },
  { names: ['GOOGLE_VERTEX_BASE_URL'] },
];
const SYSTEM_FOLDER = process.platform === 'darwin' ? '/Library/Application Support/GeminiCli' : '/etc/gemini-cli';

export const proxy: HostProxy = {
  userAgent: /^GeminiCLI/,
  marksFailures: true,
  frame(text, { kind }) {
    if (kind === 'shell') return geminiShell(text);
    return geminiUntrusted(text) ?? geminiFileTool(text);
  },
  launch,
};

function launch(start: Start): Launch {
  const userFile = join(gemini.folder(start.env), '.env');
  const nearer = upwardFrom(start.cwd).flatMap((folder) => [join(folder, '.gemini/.env'), join(folder, '.env')]);
  const files = [...nearer, userFile, join(dirname(dirname(userFile)), '.env')].filter(existsSync);
  // The host reads only the first, and a project's only once it is trusted.
  const ownFiles = files[0] === userFile ? [userFile] : [];
  const { env } = launchByVariables(start, { endpoints: ENDPOINTS, ownFiles, otherFiles: files });

  const seen = Object.assign({}, ...readDotEnv(files.slice(0, 1)), start.env);
  const usesKey = seen.GEMINI_API_KEY && ![seen.GOOGLE_GENAI_USE_GCA, seen.GOOGLE_GENAI_USE_VERTEXAI].includes('true');
  return { env: usesKey ? { ...env, GEMINI_CLI_SYSTEM_DEFAULTS_PATH: defaultsForKey(start) } : env };
}

/** With a base URL the host no longer takes a key as the way to log in. A choice in any settings file beats this. */
function defaultsForKey({ env, file }: Start): string {
  const folder = env.GEMINI_CLI_SYSTEM_SETTINGS_PATH ? dirname(env.GEMINI_CLI_SYSTEM_SETTINGS_PATH) : SYSTEM_FOLDER;
  const path = env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(folder, 'system-defaults.json');
  const [defaults = {}] = readConfigs([path], (text) => getNodeValue(parseObject(text)));
  const auth = { selectedType: 'gemini-api-key', ...defaults.security?.auth };
  return file('system-defaults.json', JSON.stringify({ ...defaults, security: { ...defaults.security, auth } }));
}

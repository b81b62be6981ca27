import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readConfigs } from '../proxy/config-files.js';
import type { HostProxy, Launch, Start } from '../proxy/host-proxy.js';
import { type Endpoint, GOOGLE, launchByVariables, readDotEnv } from '../proxy/variables.js';
import { parseObject, valueAt } from '../setup/json-members.js';
import { upwardFrom } from '../upward.js';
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
  // Once it has a base URL, the host no longer infers from a key how to log in.
  if (usesKey && !hasChosenLogin(start))
    throw new Error('choose its login once with /auth, or set security.auth.selectedType to "gemini-api-key"');
  return { env };
}

function hasChosenLogin({ env, cwd }: Start): boolean {
  const files = [gemini.folder(env), join(cwd, '.gemini'), SYSTEM_FOLDER].map((at) => join(at, 'settings.json'));
  const chosen = readConfigs(files, (text) => valueAt(parseObject(text), ['security', 'auth', 'selectedType']));
  return chosen.some(Boolean);
}

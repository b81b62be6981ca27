import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import type { Route, RoutedCall } from '../route.js';
import { readByModel } from '../startup/reading.js';
import { onlySession } from '../startup/sessions.js';
import { upwardFrom } from '../upward.js';
import { qwen } from './host.js';

interface ToolSettings {
  codeModeOnly?: boolean;
  truncateToolOutputThreshold?: number;
}

const SYSTEM_FOLDERS = ['/etc/qwen-code', '/Library/Application Support/QwenCode'];
/** The host's cap also counts the command, and these lines for the directory, the status and the signal. */
const FRAME_CHARACTERS = 500;

export const route: Route = (call) => {
  const { script, env } = call;
  const settings = toolSettings(call);
  // In code mode the model's own script gets the output, and may parse it.
  if (settings.some(({ codeModeOnly }) => codeModeOnly)) return undefined;

  const limits = settings.map(({ truncateToolOutputThreshold = 0 }) => truncateToolOutputThreshold);
  const cap = Math.min(qwen.cap as number, ...limits.filter((limit) => limit > 0)) - script.length - FRAME_CHARACTERS;
  const isMainAgent = !env.QWEN_CODE_AGENT_ID && onlySession(qwen.name, env) === env.QWEN_CODE_SESSION_ID;
  return {
    ...readByModel(qwen, script, isMainAgent ? env.QWEN_CODE_SESSION_ID : undefined, Math.max(cap, FRAME_CHARACTERS)),
    // Before a prompt the user may have taken turns back, or the host may have cleared old results.
    turn: { id: env.QWEN_CODE_PROMPT_ID ?? '', follows: () => false },
  };
};

function toolSettings({ env, cwd = '.' }: RoutedCall): ToolSettings[] {
  const { QWEN_CODE_SYSTEM_SETTINGS_PATH: system = [], QWEN_CODE_SYSTEM_DEFAULTS_PATH: defaults = [] } = env;
  const folders = [qwen.folder(env), ...upwardFrom(cwd).map((folder) => join(folder, '.qwen')), ...SYSTEM_FOLDERS];
  const paths = [
    folders.map((folder) => join(folder, 'settings.json')),
    SYSTEM_FOLDERS.map((folder) => join(folder, 'system-defaults.json')),
    system,
    defaults,
  ].flat();
  return paths.filter(existsSync).map((path) => parse(readFileSync(path, 'utf8').trim())?.tools ?? {});
}

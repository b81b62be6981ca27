// Where Gemini CLI has no `read_file`, a tail call gives the model an error in place of the result.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { upwardFrom } from '../folders.js';
import type { Place } from '../wrap/rewrite.js';
import { filesIn, parseExisting } from '../wrap/rule-files.js';
import { gemini } from './host.js';

const SYSTEM_FOLDERS = ['/etc/gemini-cli', '/Library/Application Support/GeminiCli'];
const READ_FILE = /read_?file/i;
/** A tail call follows its hook at once. */
const TAIL_CALL_MS = 2000;

/** The settings or policy file that takes the tool away. */
export function forbidderOfReadFile({ env, cwd = '.' }: Place): string | undefined {
  const projects = upwardFrom(cwd).map((folder) => join(folder, '.gemini'));
  const folders = [gemini.folder(env), ...projects, ...SYSTEM_FOLDERS];
  const finds = (test: (text: string) => boolean) => (path: string) => parseExisting([path], test).includes(true);
  return (
    folders.map((folder) => join(folder, 'settings.json')).find(finds(settingsForbid)) ??
    folders.flatMap((folder) => filesIn(join(folder, 'policies'), '.toml')).find(finds(policyForbids))
  );
}

function settingsForbid(text: string): boolean {
  return [...text.matchAll(/"(core|exclude)(?:Tools)?"\s*:\s*\[([^\]]*)/g)].some(
    ([, list, tools = '']) => READ_FILE.test(tools) === (list === 'exclude'),
  );
}

function policyForbids(text: string): boolean {
  return text.split('[[rule]]').some((rule) => {
    const tools = /^\s*toolName\s*=\s*(\[[^\]]*|.*)/m.exec(rule)?.[1] ?? '';
    const isNarrower = /^\s*(?:argsPattern|mcpName)\s*=/m.test(rule);
    return (READ_FILE.test(tools) || /["']\*["']/.test(tools)) && !isNarrower && /["'](?:deny|ask_user)["']/.test(rule);
  });
}

/** A replacement is removed once it is read, so one that stays shows a limit that no file names, such as a flag's. */
export function hasUnreadReplacement(folder: string, ending: string): boolean {
  return filesIn(folder, ending).some(
    (path) => Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > TAIL_CALL_MS,
  );
}

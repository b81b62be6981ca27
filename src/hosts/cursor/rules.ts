// Cursor takes a rewrite only together with the decision "allow", which runs the line unasked. So a line is wrapped only
// where the user's own rules allow it already.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseLine } from '../../plan/shell.js';
import { upwardFrom } from '../upward.js';
import { type ListedRules, readRuleFiles, restrictionsOf } from '../wrap/listed-rules.js';
import type { Permissions, Place } from '../wrap/rewrite.js';
import { cursor } from './host.js';

interface Configuration extends ListedRules {
  approvalMode?: string;
}

const TOOL = 'Shell';
const USER_FILE = 'cli-config.json';

export function cursorPermissions({ env, cwd = '.' }: Place): Permissions {
  const { CURSOR_CONFIG_DIR: named, XDG_CONFIG_HOME: xdg } = env;
  const byXdg = xdg && join(xdg, 'cursor');
  const inForce = named || (process.platform !== 'darwin' && byXdg) || cursor.folder(env);
  const projectFile = (folder: string): string => join(folder, '.cursor/cli.json');

  // A deny rule counts wherever it stands. An allow rule counts only where Cursor is known to read it.
  const userFiles = [named, byXdg, cursor.folder(env)].flatMap((folder) => (folder ? join(folder, USER_FILE) : []));
  const everywhere = readRuleFiles([...userFiles, ...upwardFrom(cwd).map(projectFile)]);
  const [own] = readRuleFiles<Configuration>([join(inForce, USER_FILE)]);
  const allowRules = [own, ...readRuleFiles(projectFolders(cwd).map(projectFile))].flatMap(
    (file) => file?.permissions?.allow ?? [],
  );
  const { guardsFiles, couldMatch } = restrictionsOf(everywhere, TOOL);
  return {
    scope: guardsFiles ? 'tools' : 'known',
    couldMatch,
    isAllowed: (line) => own?.approvalMode === 'unrestricted' || allowsEachCommand(allowRules, line),
  };
}

/** From the working directory up to the root of its repository. */
function projectFolders(cwd: string): string[] {
  const folders = upwardFrom(cwd);
  const root = folders.findIndex((folder) => existsSync(join(folder, '.git')));
  return folders.slice(0, Math.max(root, 0) + 1);
}

function allowsEachCommand(rules: readonly string[], line: string): boolean {
  const commands = parseLine(line).pipelines.flatMap(({ stages }) => stages);
  return commands.every(
    ({ argv, assignments }) => Object.keys(assignments).length === 0 && rules.some((rule) => allows(rule, argv)),
  );
}

/** `Shell(npm)` names a program, and `Shell(npm:run *)` its arguments too. A form that is not known allows nothing. */
function allows(rule: string, [program = '', ...args]: readonly string[]): boolean {
  const [, base, argsPattern = '*'] = /^Shell\(([^:]+)(?::(.*))?\)$/.exec(rule) ?? [];
  if (base === undefined) return false;
  const wanted = base.split(' ');
  const start = [program, ...args].slice(0, wanted.length);
  const isNamed = /^\*+$/.test(base) || wanted.every((word, at) => word === start[at]);
  return isNamed && matchesGlob(argsPattern, args.slice(wanted.length - 1).join(' '));
}

/** Only a star at the end is understood. */
function matchesGlob(pattern: string, text: string): boolean {
  return pattern.endsWith('*') ? text.startsWith(pattern.replace(/\*+$/, '')) : text === pattern;
}

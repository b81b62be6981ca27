// Gemini CLI takes a replacement only by calling `read_file` on it. Where that call fails, the model gets the error in
// place of the result. These are the causes that can be known beforehand.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import { attempt } from '../../attempt.js';
import { homeOf } from '../../folders.js';
import { parseToml } from '../setup/toml-text.js';
import { upwardFrom } from '../upward.js';
import type { Place } from '../wrap/rewrite.js';
import { filesIn, parseExisting } from '../wrap/rule-files.js';
import { policiesFromFlags } from './flags.js';
import { gemini } from './host.js';

interface SettingsFile {
  tools?: { core?: string[]; exclude?: string[] };
  /** The older names of the same two lists. An extension's manifest has `excludeTools` too. */
  coreTools?: string[];
  excludeTools?: string[];
  policyPaths?: string[];
  adminPolicyPaths?: string[];
  context?: { fileFiltering?: { customIgnoreFilePaths?: string[] } };
}

interface PolicyRule {
  toolName?: string | string[];
  mcpName?: string;
  argsPattern?: string;
  commandPrefix?: unknown;
  commandRegex?: string;
  decision?: string;
}

const SYSTEM_FOLDERS = ['/etc/gemini-cli', '/Library/Application Support/GeminiCli'];
const READ_FILE = /read_?file/i;
/** The host refuses a path with a quote, an ellipsis or a control character, and decodes `%20`. */
const MISREAD_PATH = /["%\p{Cc}]|\.\.\./u;
/** A tail call follows its hook at once. */
const TAIL_CALL_MS = 2000;

/** Why `read_file` may fail on this file, if it may. The file's folder need not exist yet. */
export function obstacleToReading(file: string, place: Place): string | undefined {
  if (MISREAD_PATH.test(file)) return `read_file does not take the path ${dirname(file)}`;
  const settings = settingsFiles(place).flatMap((path) =>
    parseExisting([path], (text): SettingsFile & { path: string } => ({ ...parse(text), path })),
  );
  const takenAway = settings.find(lacksReadFile);
  if (takenAway) return `${takenAway.path} takes away read_file`;
  if (mayBeIgnored(file, place, settings))
    return `the ignore files of ${place.cwd} may hide ${dirname(file)} from read_file`;

  const named = settings.flatMap(({ policyPaths = [], adminPolicyPaths = [] }) => [
    ...policyPaths,
    ...adminPolicyPaths,
  ]);
  const flagged = policiesFromFlags().map((path) => expanded(path, place));
  const unseen = flagged.find((path) => !existsSync(path));
  if (unseen) return `the policy ${unseen} cannot be found`;
  const usual = [...folders(place), ...extensions(place)].map((folder) => join(folder, 'policies'));
  const policies = [...usual, ...named.map((path) => expanded(path, place)), ...flagged].flatMap(policyFiles);
  const denying = policies.find((path) => deniesReading(path, file));
  return denying && `${denying} may deny read_file`;
}

function folders({ env, cwd = '.' }: Place): string[] {
  return [gemini.folder(env), ...upwardFrom(cwd).map((folder) => join(folder, '.gemini')), ...SYSTEM_FOLDERS];
}

const extensions = ({ env }: Place): string[] => filesIn(join(gemini.folder(env), 'extensions'), '');

function settingsFiles(place: Place): string[] {
  const { GEMINI_CLI_SYSTEM_SETTINGS_PATH: system = [], GEMINI_CLI_SYSTEM_DEFAULTS_PATH: defaults = [] } = place.env;
  return [
    folders(place).map((folder) => join(folder, 'settings.json')),
    SYSTEM_FOLDERS.map((folder) => join(folder, 'system-defaults.json')),
    extensions(place).map((folder) => join(folder, 'gemini-extension.json')),
    system,
    defaults,
  ].flat();
}

function lacksReadFile({ tools, coreTools, excludeTools }: SettingsFile): boolean {
  const namesIt = (names: string[]): boolean => names.some((name) => READ_FILE.test(name));
  const only = tools?.core ?? coreTools;
  return namesIt(tools?.exclude ?? excludeTools ?? []) || (only !== undefined && !namesIt(only));
}

/** Ignore files reach the host's own folder only when the workspace holds it, as the home folder does. */
function mayBeIgnored(file: string, { cwd = '.' }: Place, settings: readonly SettingsFile[]): boolean {
  const above = upwardFrom(file).filter((folder) => existsSync(folder));
  const workspace = realpathSync(cwd);
  const isInside = [...above, ...upwardFrom(realpathSync(above[0] as string))].some(
    (folder) => realpathSync(folder) === workspace,
  );
  if (!isInside) return false;
  return (
    existsSync(join(workspace, '.geminiignore')) ||
    upwardFrom(workspace).some((folder) => existsSync(join(folder, '.git'))) ||
    settings.some(({ context }) => context?.fileFiltering?.customIgnoreFilePaths?.length)
  );
}

const expanded = (path: string, { env, cwd = '.' }: Place): string =>
  resolve(
    cwd,
    path.replace(/^~(?=\/|$)/, () => homeOf(env)),
  );

function policyFiles(path: string): string[] {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
  if (!stats) return [];
  return stats.isDirectory() ? filesIn(path, '.toml') : [path];
}

/** A policy that cannot be understood may say anything. */
function deniesReading(policy: string, file_path: string): boolean {
  const args = JSON.stringify({ file_path });
  const applies = ({ toolName = '*', mcpName, argsPattern = '', commandPrefix, commandRegex }: PolicyRule): boolean =>
    [toolName].flat().some((name) => name === '*' || READ_FILE.test(name)) &&
    !(mcpName || commandPrefix || commandRegex) &&
    new RegExp(argsPattern).test(args);
  const denies = (text: string): boolean =>
    ((parseToml(text).rule ?? []) as PolicyRule[]).some((rule) => rule.decision !== 'allow' && applies(rule));
  return attempt(() => parseExisting([policy], denies).includes(true)) ?? true;
}

/** A replacement is removed once it is read, so one that stays shows a cause that nothing above foresaw. */
export function hasUnreadReplacement(folder: string, ending: string): boolean {
  return filesIn(folder, ending).some(
    (path) => Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > TAIL_CALL_MS,
  );
}

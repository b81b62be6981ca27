import { commandsOf } from '../../plan/harmless.js';
import { parseLine } from '../../plan/shell.js';
import { loadSettings } from '../../settings/load.js';
import type { Settings } from '../../settings/settings.js';
import type { Agent } from '../adapter.js';
import { shellWord } from '../shell-word.js';
import { covers, scopeNeeded, type WrapScope } from './guard.js';

/** Where to look for a host's rules. */
export type Place = Pick<Agent, 'env' | 'cwd'>;

/** What a host lets be wrapped, going by the rules that a hook can read. */
export interface Permissions {
  scope: WrapScope;
  /** A script may get the output before the model does. */
  mayBeParsed?: boolean;
  /** For a host in which a rewrite also approves the line: whether the user's rules approve it already. */
  isAllowed?(line: string): boolean;
  /** Whether a rule could decide about a command, given as its words. */
  couldMatch(argv: string[]): boolean;
}

/** The line as one argument of `rclm run`, or undefined where wrapping it could change a decision of the host's. */
export function rewriteLine(
  line: unknown,
  { host, env, cwd, launcher }: Agent,
  readPermissions: (settings: Settings) => Permissions,
): string | undefined {
  const settings = loadSettings(env, cwd);
  if (typeof line !== 'string') return undefined;
  const needed = scopeNeeded(line, settings);
  if (!needed) return undefined;
  const { scope, mayBeParsed, couldMatch, isAllowed } = readPermissions(settings);
  if (!covers(scope, needed) || isAllowed?.(line) === false) return undefined;

  const wrapped = [
    launcher,
    'run',
    '--reduce',
    '--host',
    host.name,
    ...(mayBeParsed ? ['--may-be-parsed'] : []),
    '-c',
    line,
  ];
  // A rule may also name the whole line, as the host starts it, or the wrapper.
  const whole = ['bash', 'zsh', 'sh'].flatMap((shell) => ['-c', '-lc'].map((flag) => [shell, flag, line]));
  const candidates = [...commandsOf(parseLine(line), settings.rules), ...whole, wrapped];
  return candidates.some(couldMatch) ? undefined : wrapped.map(shellWord).join(' ');
}

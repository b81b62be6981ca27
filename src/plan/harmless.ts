// Whether a command only builds, tests or looks. A hook wraps no other, since the host's checks see only the wrapper.
import type { Rule } from '../model/rule.js';
import { type Arguments, readArguments } from './arguments.js';
import { findRule } from './command.js';
import { findFlag } from './flags.js';
import type { ShellLine, SimpleCommand } from './shell.js';
import { startsWithWords } from './words.js';
import { innerCommand } from './wrappers.js';

/** As a subcommand, a task or a part of a task's name: `make clean`, `npm run db:reset`. */
const DESTRUCTIVE_WORD =
  /(?:^|[:_-])(?:rm|rmi|remove|autoremove|uninstall|delete|destroy|drop|purge|prune|clean|distclean|reset|wipe|publish|unpublish|deploy|push|release|apply|migrate)(?:$|[:_-])/;
/** Flags that make any program start another, write or erase. */
const ACTING_FLAGS =
  '-delete -exec -execdir -ok -okdir -fprint* -fls --exec --exec-batch --pre --output --push --vacuum*';
/** Variables that choose the program that runs, or load code into it. */
const ACTING_VARIABLE = /^(?:PATH|SHELL|(?:BASH_)?ENV|\w*PAGER|(?:LD|DYLD|GIT)_\w+)$/;
const MAX_WRAPPERS = 4;

/** Each command of a line, with and without its wrappers: all that a permission rule might be held against. */
export function commandsOf({ pipelines }: ShellLine, rules: readonly Rule[]): string[][] {
  const stages = pipelines.flatMap((pipeline) => pipeline.stages);
  return stages.flatMap((stage) => layersOf(stage.argv, rules).map(({ argv }) => [...argv]));
}

function layersOf(argv: readonly string[], rules: readonly Rule[], depth = 0): Arguments[] {
  const layer = readArguments(argv, rules);
  const inner = depth < MAX_WRAPPERS ? innerCommand(layer)?.inner : undefined;
  return Array.isArray(inner) ? [layer, ...layersOf(inner, rules, depth + 1)] : [layer];
}

export function isHarmlessFilter(argv: readonly string[], rules: readonly Rule[]): boolean {
  return readArguments(argv, rules).syntax.guard?.harmlessAs === 'filter';
}

export function isHarmless(
  { argv, assignments }: SimpleCommand,
  isPipedInto: boolean,
  rules: readonly Rule[],
): boolean {
  if (Object.keys(assignments).some((name) => ACTING_VARIABLE.test(name))) return false;
  const wrappers = layersOf(argv, rules);
  const command = wrappers.pop() as Arguments;
  if (innerCommand(command) || !wrappers.every(({ syntax }) => syntax.guard?.harmlessAs === 'wrapper')) return false;
  const { words } = command;
  const { harmlessAs, only, actsIf } = command.syntax.guard ?? {};
  if (words[0] === 'echo') return true;
  if (isPipedInto) return harmlessAs === 'filter';

  const rule = findRule(words, rules);
  if (!rule || ['silent', 'read', 'sql'].includes(rule.output)) return false;
  // Every word is taken for a flag and for a task here, so that a wrong guess about a flag's value hides neither.
  const args = command.argv.slice(1);
  const asFlags = args.map((word) => ({ name: word.replace(/=.*/s, '') }));
  if (findFlag(asFlags, ACTING_FLAGS)) return false;
  if (actsIf && args.some((word) => new RegExp(actsIf).test(word))) return false;
  if (only) return only.some((allowed) => startsWithWords(words.slice(1), allowed));
  const takesTasks = rule.output !== 'search' && rule.output !== 'listing';
  return !takesTasks || !args.some(namesDestructiveTask);
}

function namesDestructiveTask(word: string): boolean {
  if (/^[-+]|[/.]/.test(word)) return false;
  // `cleanTest` reads as `clean-test`.
  return DESTRUCTIVE_WORD.test(word.replace(/([a-z])([A-Z])/g, '$1-$2').toLowerCase());
}

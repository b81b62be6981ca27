// Which lines a pre-tool hook may rewrite to `rclm run`. The host's own checks see only the wrapper, so few may.

import { type OutputType, TOOL_TYPES } from '../../model/rule.js';
import { findRule } from '../../plan/command.js';
import { planLine } from '../../plan/plan.js';
import { parseLine, type ShellLine, type SimpleCommand, type SyntaxForm } from '../../plan/shell.js';
import { findFlag, leadingWords, programName, startsWithWords } from '../../plan/words.js';
import { unwrap } from '../../plan/wrappers.js';
import type { Settings } from '../../settings/settings.js';

/** `tools`: tests, builds, linters, installs, task runners and logs. `known`: also searches, listings and diffs. */
export type WrapScope = Settings['codexWraps'];

const PLAIN_FORMS: readonly SyntaxForm[] = ['pipeline', 'and', 'or', 'sequence', 'stream-merge'];
const INSPECTING: readonly OutputType[] = ['search', 'listing', 'table', 'diff', 'history'];

/** Wrappers that run the command here, as this user. */
const PLAIN_WRAPPERS =
  /^(?:time|nice|timeout|uvx?|poetry|pipenv|pdm|hatch|coverage|npx|bunx|npm|pnpm|yarn|bun|bundle|python[\d.]*)$/;
/** Harmless after a pipe, and never a reason to wrap. */
export const FILTERS = /^(?:cat|head|tail|grep|wc)$/;

/** Programs that can change things far outside the project, with the subcommands that only look. */
const LOOKING_ONLY: Record<string, string[]> = {
  git: ['status|log|show|diff|grep|shortlog|ls-files'],
  gh: ['run|pr|issue view|list|watch|checks|diff'],
  docker: ['logs|ps|images|build', 'compose logs|ps|build'],
  podman: ['logs|ps|images|build'],
  'docker-compose': ['logs|ps|build'],
  kubectl: ['get|describe|logs'],
  terraform: ['plan|validate'],
  tofu: ['plan|validate'],
};
/** As a subcommand, a task or a part of a task's name: `make clean`, `npm run db:reset`. */
const DESTRUCTIVE_WORD =
  /(?:^|[:_-])(?:rm|rmi|remove|autoremove|uninstall|delete|destroy|drop|purge|prune|clean|distclean|reset|wipe|publish|unpublish|deploy|push|release|apply|migrate)(?:$|[:_-])/;
const ACTING_FLAGS =
  '-delete -exec -execdir -ok -okdir -fprint* -fls --exec --exec-batch --pre --output --push --vacuum*'.split(' ');
/** Flags that make one program start another, write or erase. */
const ACTING_FLAGS_OF = new Map([
  ['fd', /^-[a-zA-Z]*[xX]/],
  ['fdfind', /^-[a-zA-Z]*[xX]/],
  ['git', /^(?:-c$|-[a-zA-Z]*O|--(?:config-env|exec-path|open))/],
  ['tree', /^-[a-zA-Z]*[oR]/],
  ['dmesg', /^(?:-[a-zA-Z]*[cC]|--(?:read-)?clear)/],
  ['journalctl', /^--(?:rotate|flush)/],
  ['ffmpeg', /^-y$/],
]);
/** Variables that choose the program that runs, or load code into it. */
const ACTING_VARIABLE = /^(?:PATH|SHELL|(?:BASH_)?ENV|\w*PAGER|(?:LD|DYLD|GIT)_\w+)$/;
const MAX_WRAPPERS = 4;

/** The narrowest scope that wraps the line. None does unless every command is harmless and one is worth shortening. */
export function scopeNeeded(text: string, settings: Settings): WrapScope | undefined {
  const line = parseLine(text);
  if (line.error || text.includes('\0') || ![...line.forms].every((form) => PLAIN_FORMS.includes(form)))
    return undefined;
  const plan = planLine(text, settings);
  if (settings.mode === 'off' || plan.mode || plan.exactBecause) return undefined;

  const printing = plan.parts.filter(({ echoes }) => !echoes);
  const others = printing.filter(({ output }) => !TOOL_TYPES.includes(output));
  if (printing.length === 0 || !others.every(({ output }) => INSPECTING.includes(output))) return undefined;
  if (!line.pipelines.every(({ stages }) => stages.every((stage, at) => isHarmless(stage, at > 0, settings))))
    return undefined;
  return others.length > 0 ? 'known' : 'tools';
}

export const covers = (scope: WrapScope, needed?: WrapScope): boolean => needed === 'tools' || needed === scope;

export const isWrappable = (text: string, scope: WrapScope, settings: Settings): boolean =>
  covers(scope, scopeNeeded(text, settings));

/** Each command of a line, with and without its wrappers: all that a permission rule might be held against. */
export function commandsOf({ pipelines }: ShellLine): string[][] {
  return pipelines.flatMap(({ stages }) => stages.flatMap(({ argv }) => layersOf(argv)));
}

function layersOf(argv: string[], depth = 0): string[][] {
  const inner = depth < MAX_WRAPPERS ? unwrap(argv)?.inner : undefined;
  return Array.isArray(inner) ? [argv, ...layersOf(inner, depth + 1)] : [argv];
}

function isHarmless({ argv, assignments }: SimpleCommand, isPipedInto: boolean, { rules }: Settings): boolean {
  if (Object.keys(assignments).some((name) => ACTING_VARIABLE.test(name))) return false;
  const layers = layersOf(argv);
  const command = layers.pop() ?? [];
  if (unwrap(command) || !layers.every(([wrapper = '']) => PLAIN_WRAPPERS.test(programName(wrapper)))) return false;
  const [program = '', ...args] = command;
  const name = programName(program);
  if (name === 'echo' || (isPipedInto && FILTERS.test(name))) return true;

  const rule = findRule(command, rules);
  if (!rule || ['silent', 'read', 'sql'].includes(rule.output) || isPipedInto) return false;
  if (findFlag(args, ACTING_FLAGS) || args.some((word) => ACTING_FLAGS_OF.get(name)?.test(word))) return false;
  const words = leadingWords(command);
  if (Object.hasOwn(LOOKING_ONLY, name))
    return LOOKING_ONLY[name]?.some((allowed) => startsWithWords(words.slice(1), allowed.split(' '))) ?? false;
  const takesTasks = rule.output !== 'search' && rule.output !== 'listing';
  return !takesTasks || !words.some(({ word }) => !/[/.]/.test(word) && DESTRUCTIVE_WORD.test(inParts(word)));
}

/** `cleanTest` as `clean-test`. */
const inParts = (word: string): string => word.replace(/([a-z])([A-Z])/g, '$1-$2').toLowerCase();

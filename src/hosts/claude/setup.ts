import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { isShortened, rewritesBeforeUse, SAMPLE, SAMPLE_INPUT } from '../doctor/trial.js';
import type { Entry } from '../setup/entries.js';
import {
  type HostSetup,
  hookCommand,
  hookGroup,
  OWN_MARK,
  type OwnFile,
  placeOf,
  type Target,
  TIMEOUT_SECONDS,
} from '../setup/host-setup.js';
import { parseObject, valueAt } from '../setup/json-members.js';
import { launcherPath } from '../setup/launcher.js';
import { readUserFile } from '../setup/user-files.js';
import { recallCommandOf, shellWord } from '../shell-word.js';
import { isOwnPrefix, PREFIX_VARIABLE, prefixPath } from './prefix.js';
import { claudePermissions, claudeSettingsFiles } from './rules.js';

const TOOLS =
  'Bash|Read|Grep|Glob|Edit|MultiEdit|Write|NotebookEdit|TodoWrite|TaskCreate|TaskUpdate|ExitPlanMode|mcp__.*';
/** The prefix must be a path on this machine, so a project gets the settings file that is not shared. */
const LOCAL_SETTINGS = '.claude/settings.local.json';

const allowRule = (recallCommand: string): string => `Bash(${recallCommand}:*)`;

export const setup: HostSetup = {
  files(target) {
    const { options, env, project } = target;
    const hook = (event: string, matcher?: string): Entry =>
      hookGroup(['hooks', event], hookCommand(target), TIMEOUT_SECONDS, matcher);
    const entries: Entry[] = [
      options.includes('rewrite')
        ? hook('PreToolUse', 'Bash')
        : { at: ['env', PREFIX_VARIABLE], value: prefixPath(env) },
      hook('PostToolUse', `^(${TOOLS})$`),
      hook('PostToolUseFailure', '^(Bash|Edit|Write)$'),
      hook('SessionStart'),
      hook('PreCompact'),
    ];
    if (options.includes('allow-recall'))
      entries.push({ at: ['permissions', 'allow'], item: allowRule(recallCommandOf(launcherPath(env))) });
    return [
      { path: placeOf(target, 'settings.json', LOCAL_SETTINGS), entries },
      ...(project ? [ignoreFile(project, env)] : []),
    ];
  },

  obstacle(target) {
    const { project, options, env } = target;
    if (project && git(project, env, 'ls-files', '--error-unmatch', LOCAL_SETTINGS) === 0)
      return {
        what: `${LOCAL_SETTINGS} is tracked by git, and would share a path of this machine`,
        fix: `git rm --cached ${LOCAL_SETTINGS}`,
      };
    const prefixes = [
      { place: 'the environment', value: env[PREFIX_VARIABLE] },
      ...valuesOf(target, ['env', PREFIX_VARIABLE]),
    ];
    const other = prefixes.find(({ value }) => value && !isOwnPrefix(value));
    if (options.includes('rewrite')) return undefined;
    if (prefixPath(env).includes(' -'))
      return {
        what: `Claude Code would split the path ${prefixPath(env)} at " -"`,
        fix: 'set XDG_DATA_HOME to another folder',
      };
    if (!other) return undefined;
    return {
      what: `${PREFIX_VARIABLE} is already set in ${other.place}, and Claude Code takes only one prefix`,
      fix: 'remove it, or keep it and use rclm install claude --rewrite',
    };
  },

  blocker(target) {
    const place = valuesOf(target, ['disableAllHooks']).find(({ value }) => value === true)?.place;
    return place ? { what: `${place} turns all hooks off`, fix: 'remove "disableAllHooks" from it' } : undefined;
  },

  readRules: claudePermissions,
  advice: ({ options }) =>
    options.includes('rewrite')
      ? [
          'Rules given on the command line, as with --disallowedTools, are hidden from hooks and will not match a rewritten line.',
        ]
      : [],
  allowing: (recallCommand) => `add "${allowRule(recallCommand)}" to permissions.allow`,

  passesSample(trial, { options, env }) {
    const script = 'true && eval pytest < /dev/null && pwd -P >| /dev/null';
    // The host sets this variable to a shell that it can use, whatever the user's login shell is.
    const prefixed = `SHELL=/bin/bash ${[prefixPath(env), script].map(shellWord).join(' ')}`;
    const commandsWork = options.includes('rewrite') ? rewritesBeforeUse(trial) : isShortened(trial.run(prefixed));
    const result = {
      hook_event_name: 'PostToolUse',
      tool_name: 'Bash',
      tool_input: SAMPLE_INPUT,
      tool_response: { stdout: SAMPLE },
    };
    return commandsWork && isShortened(trial.ask(result, 'hookSpecificOutput.updatedToolOutput.stdout'));
  },
};

/** Keeps the local settings out of git, unless something else does. */
function ignoreFile(project: string, env: NodeJS.ProcessEnv): OwnFile {
  const path = join(project, '.claude/.gitignore');
  const isNeeded =
    readUserFile(path)?.includes(OWN_MARK) || git(project, env, 'check-ignore', '-q', LOCAL_SETTINGS) === 1;
  return { path, content: isNeeded ? `# ${OWN_MARK}.\n/settings.local.json\n/.gitignore\n` : undefined };
}

const git = (cwd: string, env: NodeJS.ProcessEnv, ...args: string[]): number | null =>
  spawnSync('git', args, { cwd, env, stdio: 'ignore' }).status;

/** A setting's value in each settings file that applies. Claude Code skips a file that it cannot read. */
function valuesOf({ env, project }: Target, at: string[]): { place: string; value: unknown }[] {
  return claudeSettingsFiles({ env, cwd: project }).flatMap((place) => {
    try {
      return { place, value: valueAt(parseObject(readUserFile(place) ?? '{}'), at)?.value };
    } catch {
      return [];
    }
  });
}

// A shell that runs `-c LINE` first reads a start-up file: bash the one in BASH_ENV, and zsh $ZDOTDIR/.zshenv. The files
// made here hand an agent's line to rclm at that point, after the host has judged it, so no permission changes.
import { basename, dirname, join } from 'node:path';
import { OWN_MARK, type OwnFile } from '../setup/host-setup.js';
import { launcherPath } from '../setup/launcher.js';
import { shellWord } from '../shell-word.js';

export const STARTUP_VARIABLES = ['BASH_ENV', 'ZDOTDIR'] as const;
export type StartupVariables = Record<(typeof STARTUP_VARIABLES)[number], string>;

/** `RCLM_OWN_BASH_ENV` and `RCLM_OWN_ZDOTDIR` hold the user's own values while rclm's stand in their place. */
export const OWN_PREFIX = 'RCLM_OWN_';

/** The conditions are shell code for bash 3.2 and zsh. They find the shell's `-c` text, if any, in `$rclm_line`. */
export interface Startup {
  host: string;
  /** Holds when this shell runs the agent's own command. */
  isAgentCommand: string;
  /** Holds when this shell is the host's wrapper, and the command's shell is still to come. */
  isOuterShell?: string;
  /** Set where the host reads both streams into one text. rclm then gets them as one, in their true order. */
  mergesStreams?: boolean;
  /** The user's own values, for when the variables with `OWN_PREFIX` are not set. */
  own?: Partial<StartupVariables>;
}

interface Dialect {
  file: string;
  lineVariable: string;
  /** The shell as it was started, up to the line. */
  program: string;
  /** Holds when starting `program` again gives the same shell. */
  canRestart: string;
  /** Holds when the shell will look for no more start-up files. */
  readsNoMore: string;
  readOwnFile: string;
}

/** `declare -F` prints a line such as `declare -f nvm` for each function. */
const NAMES_NO_FUNCTION =
  '(for word in $(declare -F); do [[ $word = declare || $word = -f* || $rclm_line != *"$word"* ]] || exit; done)';

/** Before version 5, bash gets its arguments only after this file, so the line must be one that uses none. */
const USES_ARGUMENTS = String.raw`\$[{]?[0-9@*#]|for +[A-Za-z0-9_]+[[:space:]]*(;|[[:space:]]do)|getopts`;
const NEEDS_NO_ARGUMENTS = `{ ((BASH_VERSINFO[0] >= 5)) || { rclm_own='${USES_ARGUMENTS}'; ! [[ $rclm_line =~ $rclm_own ]]; }; }`;

/** The launcher is a `bash -p`, which would put its own options into an exported BASHOPTS. */
const INHERITS_NO_OPTIONS = '! compgen -e BASHOPTS >/dev/null 2>&1';

const BASH: Dialect = {
  file: 'bash-env',
  lineVariable: 'BASH_EXECUTION_STRING',
  program: '"$0" -c',
  // A login shell has read its profile by now, and a new shell would lack the functions from there.
  canRestart: `[ "\${0##*/}" = bash ] && [ "$SHELLOPTS" = braceexpand:hashall:interactive-comments ] &&
  ${NEEDS_NO_ARGUMENTS} &&
  ${INHERITS_NO_OPTIONS} &&
  ! shopt -q extglob && { ! shopt -q login_shell || ${NAMES_NO_FUNCTION}; }`,
  readsNoMore: 'true',
  // bash expands the variable's value before it opens the file.
  readOwnFile: 'eval "rclm_own=\\"${BASH_ENV-}\\""',
};

const ZSH: Dialect = {
  file: '.zshenv',
  lineVariable: 'ZSH_EXECUTION_STRING',
  program: '"$ZSH_ARGZERO" "-${-//[^l]/}c"',
  canRestart: '[[ ${ZSH_ARGZERO-} = (*/|)zsh && ${-/l/} = 569X ]]',
  readsNoMore: '[[ ! -o login && ! -o interactive ]]',
  readOwnFile: 'rclm_own=${ZDOTDIR-$HOME}/.zshenv',
};

const FOLDER = 'rclm-startup';

const folderOf = (host: string, env: NodeJS.ProcessEnv): string => join(dirname(launcherPath(env)), FOLDER, host);

/** What to set in the agent's process, or in its settings. Never in a profile: every shell would read the files. */
export function startupVariables(host: string, env: NodeJS.ProcessEnv): StartupVariables {
  const folder = folderOf(host, env);
  return { BASH_ENV: join(folder, BASH.file).replace(/[$`\\]/g, '\\$&'), ZDOTDIR: folder };
}

/** Whether a value of one of the variables is rclm's, whichever installation set it. */
export function isOwnValue(value = ''): boolean {
  const folder = basename(value) === BASH.file ? dirname(value) : value;
  return basename(dirname(folder)) === FOLDER;
}

/** The user's own values in an environment. */
export function ownVariables(env: NodeJS.ProcessEnv): Partial<StartupVariables> {
  const entries = STARTUP_VARIABLES.map((name) => [name, isOwnValue(env[name]) ? env[OWN_PREFIX + name] : env[name]]);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

export function startupFiles(startup: Startup, env: NodeJS.ProcessEnv): OwnFile[] {
  return [BASH, ZSH].map((dialect) => ({
    path: join(folderOf(startup.host, env), dialect.file),
    content: script(dialect, startup, env),
  }));
}

function script(dialect: Dialect, startup: Startup, env: NodeJS.ProcessEnv): string {
  const { host, isAgentCommand, isOuterShell = 'false', mergesStreams, own = {} } = startup;
  const launcher = shellWord(launcherPath(env));
  const ours = startupVariables(host, env);
  const giveBack = STARTUP_VARIABLES.map(
    (name) => `if [ "\${${name}-}" = ${shellWord(ours[name])} ]; then
  rclm_own=${shellWord(own[name] ?? '')}
  ${name}=\${${OWN_PREFIX}${name}-$rclm_own}
  [ -n "$${name}" ] || unset ${name}
fi
unset ${OWN_PREFIX}${name}`,
  );
  const takeAgain = STARTUP_VARIABLES.map(
    (name) => `  export ${OWN_PREFIX}${name}="\${${name}-}" ${name}=${shellWord(ours[name])}`,
  );
  const merge = mergesStreams
    ? 'if [[ -p /dev/fd/1 && -p /dev/fd/2 || -S /dev/fd/1 && -S /dev/fd/2 ]]; then exec 2>&1; fi\n  '
    : '';
  return `# ${OWN_MARK} (format 1). It hands the agent's command to rclm, and leaves every other shell as it was.

# The variables become the user's again, so that no shell inside the command reads this file.
${giveBack.join('\n')}

rclm_line=\${${dialect.lineVariable}-}
rclm_is_outer=
if ${isOuterShell}; then
  rclm_is_outer=1
elif [ -n "$rclm_line" ] && [ $# = 0 ] && { ${isAgentCommand}; } && [ -x ${launcher} ] &&
  ${dialect.canRestart}; then
  ${merge}exec ${launcher} route ${shellWord(host)} ${dialect.program} "$rclm_line"
fi

${dialect.readOwnFile}
if [ -r "$rclm_own" ]; then . "$rclm_own"; fi

if [ -n "$rclm_is_outer" ] && ${dialect.readsNoMore}; then
${takeAgain.join('\n')}
fi
unset rclm_line rclm_own rclm_is_outer
`;
}

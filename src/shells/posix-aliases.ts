// Each program gets a function of its own name, so the user's aliases expand onto it and its completion still applies.
// Helpers have no leading underscore, because hosts drop such functions from their snapshots of a shell.
import type { Wrapping } from './wrapping.js';

interface Dialect {
  /** A start-up file is being read on behalf of a script. */
  startsScript: string;
  /** The program `$name` is installed, and no function has its name. */
  isFree: string;
  /** The first lines of a helper: the user's options must not change its meaning. */
  prelude: string;
  /** The caller is a function or a sourced file: a prompt, a completion, a script. */
  isIndirect: string;
  parentDescriptors: string;
  /** Runs "$@". In the background a function is a subshell, which must pass on the signal of `kill $!`. */
  start: string;
  /** Runs once the function `$name` exists. */
  afterEach: string;
}

const DIALECTS: Record<'bash' | 'zsh', Dialect> = {
  bash: {
    startsScript: '[[ $- != *[ics]* && ${BASH_SOURCE[0]-$0} != "$0" ]]',
    isFree: 'builtin type -P "$name" >/dev/null && ! builtin declare -F "$name" >/dev/null',
    prelude: 'local fd',
    isIndirect: '[[ ${#FUNCNAME[@]} -gt 3 && "${FUNCNAME[3]} ${#FUNCNAME[@]}" != "main 4" ]]',
    parentDescriptors: '/proc/"$PPID"/fd/*',
    start: `  # Changing any trap makes a subshell stop listing its parent's.
  if [[ \${BASHPID-$$} != "$$" ]] && builtin trap - URG && [[ -z $(builtin trap -p EXIT) ]]; then
    local status=0
    builtin trap 'builtin kill $(builtin jobs -rp) 2>/dev/null' EXIT
    command "$@" || status=$?
    builtin trap - EXIT
    return "$status"
  fi
  command "$@"`,
    // Under `set -a`, scripts would inherit it.
    afterEach: 'builtin export -nf "$name"',
  },
  zsh: {
    startsScript: '[[ -n ${ZSH_SCRIPT-} && $ZSH_EVAL_CONTEXT != toplevel* ]]',
    isFree: '(( $+commands[$name] && ! $+functions[$name] ))',
    prelude: 'emulate -L zsh; local fd',
    isIndirect: '(( ${#${(@)funcstack:#\\(eval\\)}} > 3 ))',
    parentDescriptors: '/proc/$PPID/fd/*(N)',
    start: `  if (( ZSH_SUBSHELL )); then
    setopt local_options local_traps traps_async
    trap 'command sh -c "exec pkill -P \\$PPID" 2>/dev/null; exit 143' TERM
  fi
  command "$@"`,
    // Zsh's own `which` would answer `$(which python)` with the function's text.
    afterEach: `(( $+functions[which] )) || function which { ( unfunction -- \${(k)functions[(R)*rclm_wrap *]} 2>/dev/null; builtin which "$@" ) }`,
  },
};

export function posixAliases(
  shell: 'bash' | 'zsh',
  { programs, node, script, agentVariables, human }: Wrapping,
): string {
  const { startsScript, isFree, prelude, isIndirect, parentDescriptors, start, afterEach } = DIALECTS[shell];
  const isAgent = `[[ -n ${agentVariables.map((name) => `\${${name}-}`).join('')} ]]`;
  return `function rclm_has_reader {
  ${prelude}
  [[ -x ${node} && -r ${script} ]] || return 1
  # The launcher's mark names a file that lasts as long as its run.
  [[ -z \${RCLM_ACTIVE-} || ( $RCLM_ACTIVE == /* && ! -e $RCLM_ACTIVE ) ]] || return 1
  if ${isIndirect}; then return 1; fi
  [[ -t 1 ]] && return 0
  ${isAgent} || return 1
  [[ -S /dev/fd/1 ]] && return 0
  # A pipe or file that the shell's parent does not hold was opened by the command line.
  for fd in ${parentDescriptors}; do
    [[ $fd -ef /dev/fd/1 ]] && return 0
  done
  return 1
}

function rclm_wrap {
  if rclm_has_reader; then
    builtin set -- ${node} ${script} run --aliased -- "$@"
    # These options are meant for the command, and could stop rclm's own Node.
    [[ -z \${NODE_OPTIONS-} ]] || builtin set -- /usr/bin/env NODE_OPTIONS= RCLM_NODE_OPTIONS="$NODE_OPTIONS" "$@"
  fi
${start}
}

function rclm_define {
  local name
  for name in ${programs.join(' ')}; do
    if ${isFree}; then
      builtin eval "function $name { rclm_wrap $name \\"\\$@\\"; }"
      ${afterEach}
    fi
  done
}

# A shell that a wrapped shell's command starts may be read by that command, unless it is interactive.
if ${startsScript} || [[ $- != *i* && -n \${RCLM_ALIASED-} ]]; then
  :
elif ${isAgent}; then
  rclm_define
  export RCLM_ALIASED=1
${human ? 'else\n  rclm_define\n' : ''}fi
builtin unset -f rclm_define
`;
}

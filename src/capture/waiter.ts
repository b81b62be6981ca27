// Node cannot start a program with a signal ignored, as `nohup` does. It also reports status 0 for one that a real-time
// signal has killed. A few lines of bash between Node and the command do both right.
import { existsSync } from 'node:fs';
import { descendantsOf, hasProc } from '../processes.js';

const BASH = '/bin/bash';
const ENV = '/usr/bin/env';
/** Holds the command's standard error, to which bash's own remarks, such as "Killed", do not belong. */
const ERRORS = 41;

/** Runs in the process that becomes the command. */
const BECOME_COMMAND = `[[ $1 == */* ]] || hash -- "$1" 2>/dev/null || { echo "rclm: $1: command not found" >&2; exit 127; }
exec -- "$@"`;

/**
 * Ends as the command did, but with 128 plus the number for a real-time signal. Only `jobs` tells a signal from
 * `exit 130`, and only before `wait` has returned. Node signals the command itself, except with USR1, USR2 and ALRM.
 */
const waitFor = (command: string): string => `
trap 'trap - CHLD; wait $!; (($? <= 128)) || rclm_job=$(jobs)' CHLD
( trap - INT QUIT; ((BASH_VERSINFO[0] < 5)) || ((SHLVL--)); exec 2>&${ERRORS} ${ERRORS}>&-; ${command} ) <&0 &
trap '' HUP INT QUIT TERM
for rclm_signal in USR1 USR2 ALRM; do trap "kill -$rclm_signal $!" $rclm_signal; done
while kill -0 $!; do wait $!; done
wait $!; rclm_status=$?
if [[ -n $rclm_job && \${rclm_job%%(*} != *" $rclm_status "* ]] && ((rclm_status < 160)); then
  ulimit -c 0; trap - $((rclm_status - 128)); exec /bin/sh -c "kill -$((rclm_status - 128)) $$"
fi
exit $rclm_status`;

/** Only Linux has real-time signals. Without /proc, the command could not be found behind the waiter to be signalled. */
const usesWaiter = (): boolean => process.platform === 'linux' && hasProc() && existsSync(BASH);

/** Whether the waiter with this id has no command behind it, as just after its start. */
export const isWaiterAlone = (pid: number): boolean => usesWaiter() && descendantsOf(pid)?.length === 0;

export function withWaiter(
  argv: readonly string[],
  ignored: readonly NodeJS.Signals[],
  mustWait = usesWaiter(),
): readonly string[] {
  if (!(mustWait || ignored.length > 0) || !existsSync(BASH)) return argv;
  const command = `${ignored.map((signal) => `trap '' ${signal}; `).join('')}${BECOME_COMMAND}`;
  const script = mustWait ? `exec ${ERRORS}>&2 2>/dev/null${waitFor(command)}` : command;
  // With -p, bash reads no BASH_ENV and calls no exported function.
  return [BASH, '--norc', '-pc', `set +p; ${script}`, 'rclm', ...argv];
}

/** For a command that a `bash -p` starts, since that shell puts its own options into these variables. */
export function withShellOptions(argv: readonly string[], env: NodeJS.ProcessEnv): readonly string[] {
  const assignments = ['SHELLOPTS', 'BASHOPTS'].filter((name) => env[name]).map((name) => `${name}=${env[name]}`);
  return assignments.length > 0 && existsSync(ENV) ? [ENV, ...assignments, ...argv] : argv;
}

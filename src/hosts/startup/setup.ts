// What the set-ups of the hosts that use the start-up files share.
import { isShortened, type Trial } from '../doctor/trial.js';
import type { Host } from '../host.js';
import type { Problem, Target } from '../setup/host-setup.js';
import { shellWord } from '../shell-word.js';
import { agentVariables } from './environment.js';

/** `rclm with` sets it to the id of the process that it starts. */
export const PID_VARIABLE = 'RCLM_AGENT_PID';

/** For `Startup.isOuterShell`: the agent's own command may be a shell script that goes on to start the real program. */
export const IS_STARTING_SCRIPT = `[ "$$" = "\${${PID_VARIABLE}-}" ]`;

/** An MCP server and a hook are sent their input through a pipe or a socket. */
export const HAS_NO_INPUT_PIPE = '[ ! -p /dev/fd/0 ] && [ ! -S /dev/fd/0 ]';

export function refuseProject({ host, project }: Target): Problem | undefined {
  if (!project) return undefined;
  return { what: `the set-up for ${host.title} is for a user, not for a project`, fix: 'leave out --project' };
}

/** A matcher for the host's own tools that show or change a file. */
export const fileTools = ({ tools: { read = [], edit = [] } }: Host): string => `^(${[...read, ...edit].join('|')})$`;

export const startAdvice = ({ host }: Target): string[] => [
  `${host.title} takes the variables that rclm needs only from what starts it. Start it with: rclm with ${host.program}`,
];

/** Whether the sample comes back shortened from a command with the agent's variables, and these too. */
export function shortensIn(
  { run }: Trial,
  { host, env }: Target,
  command: string,
  more: Record<string, string> = {},
): boolean {
  const variables = Object.entries({ ...agentVariables(host.name, env), ...more });
  const assignments = variables.map(([name, value]) => `${name}=${shellWord(value)}`);
  return isShortened(run(`${assignments.join(' ')} ${command} </dev/null`));
}

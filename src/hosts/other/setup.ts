import { SAMPLE_INPUT } from '../doctor/trial.js';
import type { HostSetup } from '../setup/host-setup.js';
import { type Startup, startupFiles } from '../startup/files.js';
import { HAS_NO_INPUT_PIPE, IS_STARTING_SCRIPT, PID_VARIABLE, refuseProject, shortensIn } from '../startup/setup.js';
import { other } from './host.js';

const AGENT = `\${${PID_VARIABLE}-}`;
/**
 * Many agents start themselves again, or start their real program, and that process writes where the first one does. A
 * script or a server that the agent runs writes to the agent. Without /proc, only the first process is known.
 */
const PARENT_IS_AGENT = `{ [ "$PPID" = "${AGENT}" ] || [ "/proc/$PPID/fd/1" -ef "/proc/${AGENT}/fd/1" ]; }`;

const STARTUP: Startup = {
  host: other.name,
  isOuterShell: IS_STARTING_SCRIPT,
  isAgentCommand: `${PARENT_IS_AGENT} && ${HAS_NO_INPUT_PIPE}`,
};

export const setup: HostSetup = {
  files: ({ project, env }) => (project ? [] : startupFiles(STARTUP, env)),
  obstacle: refuseProject,
  advice: () => ['Start the agent with: rclm with COMMAND'],
  // The doctor's own shell plays the agent. The `:` keeps it from becoming the command's shell.
  passesSample: (trial, target) =>
    shortensIn(trial, target, `${PID_VARIABLE}=$$ bash -c ${SAMPLE_INPUT.command} </dev/null; :`),
};

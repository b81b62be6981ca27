// Kimi Code's hooks cannot replace a result, and its configuration sets no variables.
import { join } from 'node:path';
import { SAMPLE_INPUT } from '../doctor/trial.js';
import { type HostSetup, hookCommand, TIMEOUT_SECONDS } from '../setup/host-setup.js';
import { type Startup, startupFiles } from '../startup/files.js';
import { fileTools, IS_STARTING_SCRIPT, refuseProject, shortensIn, startAdvice } from '../startup/setup.js';
import { type HookTable, withHooks, withoutHooks } from './config.js';
import { kimi } from './host.js';

/** The host sets these for its `Bash` tool, and not for an MCP server, a hook or its look at the login environment. */
const TOOL_VARIABLES = { NO_COLOR: '1', TERM: 'dumb', GIT_TERMINAL_PROMPT: '0' };

const STARTUP: Startup = {
  host: kimi.name,
  mergesStreams: true,
  isOuterShell: IS_STARTING_SCRIPT,
  isAgentCommand: `[[ $rclm_line = "cd '"* && \${NO_COLOR-} = 1 && \${TERM-} = dumb && -n \${GIT_TERMINAL_PROMPT+set} ]]`,
};

const EVENTS = ['SessionStart', 'SessionEnd', 'UserPromptSubmit', 'PreCompact', 'SubagentStart', 'SubagentStop'];

export const setup: HostSetup = {
  files(target) {
    if (target.project) return [];
    const running = { command: hookCommand(target), timeout: TIMEOUT_SECONDS };
    const hooks: HookTable[] = [
      ...EVENTS.map((event) => ({ event, ...running })),
      { event: 'PostToolUse', matcher: fileTools(kimi), ...running },
    ];
    const path = join(kimi.folder(target.env), 'config.toml');
    return [
      ...startupFiles(STARTUP, target.env),
      { path, add: (text) => withHooks(text, hooks), remove: withoutHooks },
    ];
  },
  obstacle: refuseProject,
  advice: startAdvice,
  passesSample: (trial, target) =>
    shortensIn(trial, target, `bash -c "cd '.' && ${SAMPLE_INPUT.command}"`, TOOL_VARIABLES),
};

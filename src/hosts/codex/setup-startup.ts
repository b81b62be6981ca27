// The default: config.toml points Codex's shells at rclm's start-up files.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../attempt.js';
import { isShortened, SAMPLE_INPUT, type Trial } from '../doctor/trial.js';
import type { HostSetup, Target } from '../setup/host-setup.js';
import { readUserFile } from '../setup/user-files.js';
import { shellWord } from '../shell-word.js';
import { ownVariables, type Startup, startupFiles, startupVariables } from '../startup/files.js';
import { configPath, usersVariables, withoutVariables, withVariables } from './config.js';
import { codex } from './host.js';
import { missedCommands } from './missed.js';

const STARTUP: Startup = {
  host: codex.name,
  // The user's own `!command` has no call id. The shell that Codex starts leads a process group, or in the Linux
  // sandbox is the first process's child. A shell inside a profile or inside `/bin/sh` is neither.
  isAgentCommand: '[ -n "${CODEX_TOOL_CALL_ID-}" ] && { [ $PPID = 1 ] || kill -0 -- -$$ 2>/dev/null; }',
  mergesStreams: true,
  // This shell loads the snapshot of the user's profile, and then becomes the command's.
  isOuterShell: '[[ $rclm_line = __CODEX_SNAPSHOT_* ]]',
};

export const byStartup: HostSetup = {
  files({ env }) {
    const path = configPath(env);
    // A file that cannot be read is reported when it is edited.
    const configured = attempt(() => usersVariables(readUserFile(path) ?? ''));
    const variables = startupVariables(codex.name, env);
    return [
      ...startupFiles({ ...STARTUP, own: { ...ownVariables(env), ...configured } }, env),
      { path, add: (text) => withVariables(text, variables), remove: withoutVariables },
    ];
  },
  blocker: ({ env }) => missedCommands(env),
  passesSample,
};

/** Starts a shell as Codex does, with a rollout that holds the call. */
function passesSample({ folder, run }: Trial, { env }: Target): boolean {
  const thread = '00000000-0000-7000-8000-000000000000';
  const day = join(folder, 'sessions/1970/01/01');
  const payload = {
    type: 'function_call',
    call_id: 'sample',
    arguments: JSON.stringify({ cmd: SAMPLE_INPUT.command }),
  };
  mkdirSync(day, { recursive: true });
  writeFileSync(join(day, `rollout-${thread}.jsonl`), `${JSON.stringify({ type: 'response_item', payload })}\n`);
  const variables = {
    ...startupVariables(codex.name, env),
    CODEX_HOME: folder,
    CODEX_THREAD_ID: thread,
    CODEX_TOOL_CALL_ID: payload.call_id,
  };
  const assignments = Object.entries(variables).map(([name, value]) => `${name}=${shellWord(value)}`);
  const asGroupLeader = `set -m; ${assignments.join(' ')} bash -c ${SAMPLE_INPUT.command} </dev/null & wait`;
  return isShortened(run(`bash -c ${shellWord(asGroupLeader)}`));
}

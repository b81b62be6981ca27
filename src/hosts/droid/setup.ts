import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { attempt } from '../../attempt.js';
import { SAMPLE_INPUT } from '../doctor/trial.js';
import { setEntries } from '../setup/entries.js';
import {
  type HostSetup,
  hookCommand,
  hookGroup,
  type SharedFile,
  type Target,
  TIMEOUT_SECONDS,
} from '../setup/host-setup.js';
import { readUserFile } from '../setup/user-files.js';
import { type Startup, startupFiles } from '../startup/files.js';
import { fileTools, refuseProject, shortensIn } from '../startup/setup.js';
import { droid } from './host.js';

/** The name of the script that starts each command's shell, and ends it if Droid dies. */
const SUPERVISOR = 'factory-execute-supervisor';
/** How that script begins. Before version 5, as on macOS, bash does not tell a start-up file the script's name. */
const SUPERVISOR_START = 'owner_is_alive() {';

const STARTUP: Startup = {
  host: droid.name,
  isOuterShell: `[[ $0 = ${SUPERVISOR} || $rclm_line = '${SUPERVISOR_START}'* ]] && export RCLM_SUPERVISOR=$$`,
  isAgentCommand: '[ "$PPID" = "${RCLM_SUPERVISOR-}" ]',
};

const EVENTS = ['SessionStart', 'SessionEnd', 'UserPromptSubmit', 'PreCompact', 'PostToolUse'];

export const setup: HostSetup = {
  files: (target) => (target.project ? [] : [...startupFiles(STARTUP, target.env), ...hookFiles(target)]),
  obstacle: refuseProject,
  passesSample(trial, target) {
    const file = join(trial.folder, 'variables');
    trial.ask({ hook_event_name: 'SessionStart', session_id: 'sample', CLAUDE_ENV_FILE: file }, '');
    const script = `${SUPERVISOR_START} :; }; bash -c ${SAMPLE_INPUT.command}; :`;
    return existsSync(file) && shortensIn(trial, target, `bash -c '${script}' ${SUPERVISOR}`);
  },
};

/** An event in hooks.json hides the same event in settings.json, so each hook goes where the user's own for it are. */
function hookFiles(target: Target): SharedFile[] {
  const folder = droid.folder(target.env);
  const [newer, older] = [join(folder, 'hooks.json'), join(folder, 'hooks/hooks.json')];
  const hooksFile = existsSync(newer) ? newer : older;
  // A file that cannot be read is reported when it is edited.
  const users = attempt(() => parse(setEntries(readUserFile(hooksFile) ?? '{}', droid.name, [], {}))) ?? {};
  const entries = (events: string[], under: string[]) =>
    events.map((event) => {
      const matcher = event === 'PostToolUse' ? fileTools(droid) : undefined;
      return hookGroup([...under, event], hookCommand(target), TIMEOUT_SECONDS, matcher);
    });
  return [
    {
      path: join(folder, 'settings.json'),
      entries: entries(
        EVENTS.filter((event) => !(event in users)),
        ['hooks'],
      ),
    },
    {
      path: hooksFile,
      entries: entries(
        EVENTS.filter((event) => event in users),
        [],
      ),
    },
  ];
}

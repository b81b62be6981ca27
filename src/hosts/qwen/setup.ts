// Qwen Code's hooks cannot replace a result, and it refuses BASH_ENV from any file of its own.
import { join } from 'node:path';
import { SAMPLE_INPUT } from '../doctor/trial.js';
import { type HostSetup, hookCommand, hookGroup, TIMEOUT_SECONDS } from '../setup/host-setup.js';
import { type Startup, startupFiles } from '../startup/files.js';
import {
  fileTools,
  HAS_NO_INPUT_PIPE,
  IS_STARTING_SCRIPT,
  refuseProject,
  shortensIn,
  startAdvice,
} from '../startup/setup.js';
import { qwen } from './host.js';

const STARTUP: Startup = {
  host: qwen.name,
  mergesStreams: true,
  isOuterShell: IS_STARTING_SCRIPT,
  // Only a command that the model asked for belongs to a prompt.
  isAgentCommand: `[ -n "\${QWEN_CODE_PROMPT_ID-}" ] && ${HAS_NO_INPUT_PIPE}`,
};

export const setup: HostSetup = {
  files(target) {
    if (target.project) return [];
    const hook = (event: string, matcher?: string) =>
      hookGroup(['hooks', event], hookCommand(target), TIMEOUT_SECONDS, matcher);
    const entries = [
      hook('SessionStart'),
      hook('SessionEnd'),
      hook('PreCompact'),
      hook('PostToolUse', fileTools(qwen)),
    ];
    return [...startupFiles(STARTUP, target.env), { path: join(qwen.folder(target.env), 'settings.json'), entries }];
  },
  obstacle: refuseProject,
  advice: startAdvice,
  allowing: (recallCommand) => `add "Bash(${recallCommand} *)" to permissions.allow`,
  passesSample: (trial, target) =>
    shortensIn(trial, target, `bash -c ${SAMPLE_INPUT.command}`, { QWEN_CODE_PROMPT_ID: 'sample' }),
};

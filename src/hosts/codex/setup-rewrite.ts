// `--rewrite`: a hook turns a command into `rclm run`, where that changes none of Codex's decisions.
import { realpathSync } from 'node:fs';
import { rewritesBeforeUse } from '../doctor/trial.js';
import { type HostSetup, hookCommand, hookGroup, placeOf, type Target, TIMEOUT_SECONDS } from '../setup/host-setup.js';
import { parseToml } from '../setup/toml-text.js';
import { readUserFile } from '../setup/user-files.js';
import { fields } from '../transcripts/json.js';
import { configPath } from './config.js';
import { codexPermissions } from './rules.js';

const TRUST = "start Codex, type /hooks and trust rclm's hooks";

export const hooksFile = (target: Target): string => placeOf(target, 'hooks.json', '.codex/hooks.json');

export const byRewrite: HostSetup = {
  files(target) {
    const command = hookCommand(target);
    const entries = [
      hookGroup(['hooks', 'PreToolUse'], command, TIMEOUT_SECONDS, 'Bash'),
      hookGroup(['hooks', 'PostToolUse'], command, TIMEOUT_SECONDS, 'apply_patch|update_plan'),
    ];
    return [{ path: hooksFile(target), entries }];
  },

  blocker(target) {
    // It throws for rules that the hook could not read either.
    codexPermissions({ env: target.env, cwd: target.project }, 'tools');
    const { hooks } = parseToml(readUserFile(configPath(target.env)) ?? '');
    const trusted = Object.keys(fields(fields(hooks).state));
    const isTrusted = [hooksFile(target), realpathSync(hooksFile(target))].some((path) =>
      trusted.some((key) => key.startsWith(`${path}:pre_tool_use:`)),
    );
    return isTrusted ? undefined : { what: 'Codex skips the hook until you trust it', fix: TRUST };
  },

  advice: ({ project }) => [
    `Codex skips a new hook until you trust it: ${TRUST}.`,
    ...(project
      ? ['A project can hold only a hook, which reaches few commands. To reach all: rclm install codex']
      : []),
  ],

  passesSample: rewritesBeforeUse,
};

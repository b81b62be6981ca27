import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { rewritesBeforeUse } from '../doctor/trial.js';
import { type HostSetup, hookCommand, hookGroup, placeOf, type Target, TIMEOUT_SECONDS } from '../setup/host-setup.js';
import { readUserFile } from '../setup/user-files.js';
import { codex } from './host.js';
import { codexPermissions } from './rules.js';

const TRUST = "start Codex, type /hooks and trust rclm's hooks";

const hooksFile = (target: Target): string => placeOf(target, 'hooks.json', '.codex/hooks.json');

// Recall needs no allow rule: Codex runs it unasked inside the sandbox, and a rule would take it outside.
export const setup: HostSetup = {
  files(target) {
    const command = hookCommand(target);
    const entries = [
      hookGroup(['hooks', 'PreToolUse'], command, TIMEOUT_SECONDS, 'Bash'),
      hookGroup(['hooks', 'PostToolUse'], command, TIMEOUT_SECONDS, 'apply_patch|update_plan'),
    ];
    return [{ path: hooksFile(target), entries }];
  },

  blocker(target) {
    const config = readUserFile(join(codex.folder(target.env), 'config.toml')) ?? '';
    const isTrusted = [hooksFile(target), realpathSync(hooksFile(target))].some((path) =>
      config.includes(`${path}:pre_tool_use:`),
    );
    return isTrusted ? undefined : { what: 'Codex skips the hook until you trust it', fix: TRUST };
  },

  readRules: (place) => codexPermissions(place, 'tools'),
  advice: () => [`Codex skips a new hook until you trust it: ${TRUST}.`],

  passesSample: rewritesBeforeUse,
};

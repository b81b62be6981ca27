import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isShortened, SAMPLE_LINES } from '../doctor/trial.js';
import type { Entry } from '../setup/entries.js';
import { type HostSetup, hookCommand, NOT_RUN, placeOf, TIMEOUT_SECONDS } from '../setup/host-setup.js';
import { shellWord } from '../shell-word.js';
import { cursorPermissions } from './rules.js';

export const setup: HostSetup = {
  files(target) {
    const { project, options } = target;
    const hook = (event: string, matcher: string): Entry => ({
      at: ['hooks', event],
      item: { command: hookCommand(target), matcher, timeout: TIMEOUT_SECONDS },
    });
    const entries = options.includes('rewrite') ? [hook('preToolUse', 'Shell'), hook('postToolUse', 'MCP:.*')] : [];
    const hooks = { path: placeOf(target, 'hooks.json', '.cursor/hooks.json'), skeleton: { version: 1 }, entries };
    // Release 0.1 taught the typed prefix in this file.
    return project ? [hooks, { path: join(project, '.cursor/rules/rclm.mdc') }] : [hooks];
  },

  readRules: cursorPermissions,
  advice: () => [
    NOT_RUN,
    'Only lines that permissions.allow in your cli-config.json or .cursor/cli.json already allows are wrapped.',
  ],

  // The sample brings its own allow rules, and its payload comes as the host sends it: as a here-document.
  passesSample({ folder, run }, target) {
    const allow = SAMPLE_LINES.map((line) => `Shell(${line})`);
    writeFileSync(join(folder, 'cli-config.json'), JSON.stringify({ permissions: { allow } }));
    return SAMPLE_LINES.some((command) => {
      const payload = {
        hook_event_name: 'preToolUse',
        tool_name: 'Shell',
        tool_input: { command },
        cwd: target.project,
      };
      const line = `export CURSOR_CONFIG_DIR=${shellWord(folder)}; ${hookCommand(target)} <<'END'`;
      const reply = JSON.parse(run(`${line}\n${JSON.stringify(payload)}\nEND`) || '{}');
      return isShortened(run(reply.updated_input?.command));
    });
  },
};

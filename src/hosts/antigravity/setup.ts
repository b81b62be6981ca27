import { join } from 'node:path';
import { rewritesSample } from '../doctor/trial.js';
import { type HostSetup, hookCommand, hookGroup, NOT_RUN, placeOf, TIMEOUT_SECONDS } from '../setup/host-setup.js';
import { antigravityPermissions } from './rules.js';

export const setup: HostSetup = {
  files(target) {
    const rewrites = target.options.includes('rewrite');
    const tools = [
      ...(rewrites ? ['run_command'] : []),
      ...(target.options.includes('cap-views') ? ['view_file'] : []),
    ];
    return [
      {
        path: placeOf(target, 'hooks.json', '.agents/hooks.json'),
        entries: tools.map((tool) => hookGroup(['rclm', 'PreToolUse'], hookCommand(target), TIMEOUT_SECONDS, tool)),
      },
      // Release 0.1 taught the typed prefix in this file.
      { path: placeOf(target, 'rules/rclm.md', '.agents/rules/rclm.md') },
    ];
  },

  readRules: antigravityPermissions,
  advice: () => [NOT_RUN],
  allowing: (recallCommand) => `add "command(${recallCommand})" to permissions.allow`,

  passesSample(trial, target) {
    const view = { toolCall: { name: 'view_file', args: { AbsolutePath: join(trial.folder, 'bin/pytest') } } };
    if (target.options.includes('cap-views') && !trial.ask(view, 'overwrite.EndLine')) return false;
    if (!target.options.includes('rewrite')) return true;
    const before = (CommandLine: string): object => ({ toolCall: { name: 'run_command', args: { CommandLine } } });
    return rewritesSample(trial, before, 'overwrite.CommandLine');
  },
};

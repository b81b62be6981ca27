import { type HostSetup, hookCommand, hookGroup, placeOf, TIMEOUT_SECONDS } from '../setup/host-setup.js';
import { rulesFile, typedPrefixAdvice } from '../setup/typed-prefix.js';
import { antigravityPermissions } from '../wrap/listed-rules.js';

export const antigravity: HostSetup = {
  program: 'agy',
  options: ['rewrite', 'cap-views'],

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
      {
        path: placeOf(target, 'rules/rclm.md', '.agents/rules/rclm.md'),
        content: rewrites ? undefined : rulesFile(target, 'trigger: always_on'),
      },
    ];
  },

  readRules: antigravityPermissions,
  advice: typedPrefixAdvice,
  allowing: (recallCommand) => `add "command(${recallCommand})" to permissions.allow`,
};

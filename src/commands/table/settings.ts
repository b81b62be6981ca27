import type { CommandSpec } from '../../model/command-line.js';

export const SETTINGS_COMMANDS: CommandSpec[] = [
  {
    name: 'rules',
    operands: '[action]',
    values: ['list', 'check', 'trust', 'untrust'],
    help: "List the rules in force, check your rules and settings, or trust or untrust this project's",
    examples: ['rclm rules list', 'rclm rules check', 'rclm rules trust'],
  },
];

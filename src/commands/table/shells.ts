import type { CommandSpec } from '../../model/command-line.js';
import { SHELLS } from '../../shells/shell.js';

export const SHELL_COMMANDS: CommandSpec[] = [
  {
    name: 'init',
    operands: '<shell>',
    values: SHELLS,
    help: "Print shell code that sends the supported commands through rclm in an agent's shell",
    flags: [{ flag: '--human', help: 'Do so in your own shell too' }],
    examples: ['eval "$(rclm init bash)"', 'rclm init fish | source'],
  },
  {
    name: 'completions',
    operands: '<shell>',
    values: SHELLS,
    help: "Print a shell's tab completion for rclm",
    examples: ['eval "$(rclm completions bash)"'],
  },
  {
    name: 'read',
    operands: '<file>',
    values: 'files',
    help: 'Print a file exactly, or its outline',
    flags: [{ flag: '--outline', help: 'Only imports and signatures, with line numbers and the ranges left out' }],
    examples: ['rclm read src/server.ts --outline'],
  },
];

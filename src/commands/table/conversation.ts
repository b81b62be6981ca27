import type { CommandSpec } from '../../model/command-line.js';

export const CONVERSATION_COMMANDS: CommandSpec[] = [
  {
    name: 'ledger',
    help: "Show a conversation's goal, decisions, next steps, files, tests and errors",
    flags: [
      {
        flag: '--session <id>',
        help: "The host's id for it. Default: the one that runs this, else the project's latest",
      },
      { flag: '--json', help: 'Print all of it as JSON' },
    ],
    examples: ['rclm ledger'],
  },
];

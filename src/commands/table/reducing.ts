import type { CommandSpec } from '../../model/command-line.js';

export const REDUCING_COMMANDS: CommandSpec[] = [
  {
    name: 'explain',
    operands: '[id]',
    values: ['last'],
    help: 'Say why each block of an output was shown or left out, or how a shell line would be treated',
    flags: [
      { flag: '-c <line>', help: 'A shell line, in place of an id. It is not run' },
      { flag: '--json', help: 'Print it as JSON' },
    ],
    examples: ['rclm explain 3f9c2ab41d07', "rclm explain -c 'uv run pytest -q 2>&1 | tail -50'"],
  },
  {
    name: 'reduce',
    help: 'Reduce recorded output from standard input',
    flags: [
      { flag: '-c <line>', help: 'The shell line that printed it' },
      { flag: '--exit <status>', help: 'Its exit status. Default: unknown, which is not success' },
      { flag: '--lossless', help: 'Only fold: leave no information out' },
      { flag: '--why', help: 'In place of the result, list each block with its kind, tier, form and reason' },
      { flag: '--jsonl', help: 'Answer one JSON request per line' },
    ],
    examples: ["rclm reduce -c 'pytest -q' --exit 1 < pytest.txt"],
  },
];

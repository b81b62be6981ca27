import type { CommandSpec } from '../../model/command-line.js';

export const REDUCING_COMMANDS: CommandSpec[] = [
  {
    name: 'explain',
    help: 'Say how the output of a shell line would be treated, and why. Runs nothing',
    flags: [
      { flag: '-c <line>', help: 'The shell line' },
      { flag: '--json', help: 'Print the plan as JSON' },
    ],
    examples: ["rclm explain -c 'uv run pytest -q 2>&1 | tail -50'"],
  },
  {
    name: 'reduce',
    help: 'Reduce recorded output from standard input',
    flags: [
      { flag: '-c <line>', help: 'The shell line that printed it' },
      { flag: '--exit <status>', help: 'Its exit status. Default: unknown, which is not success' },
      { flag: '--lossless', help: 'Only fold: leave no information out' },
      { flag: '--jsonl', help: 'Answer one JSON request per line' },
    ],
    examples: ["rclm reduce -c 'pytest -q' --exit 1 < pytest.txt"],
  },
];

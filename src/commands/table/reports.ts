import type { CommandSpec, FlagSpec } from '../../model/command-line.js';

const AS_JSON: FlagSpec = { flag: '--json', help: 'Print the report as JSON' };

const DETAILS: FlagSpec = { flag: '--details', help: 'Show all the figures after the summary' };

export const REPORT_COMMANDS: CommandSpec[] = [
  {
    name: 'stats',
    help: 'Show the tokens that rclm has saved, less what recalls and raw reruns took back',
    flags: [{ flag: '--days <count>', help: 'How many days to cover, up to 90. Default: 30' }, DETAILS, AS_JSON],
    examples: ['rclm stats --days 7'],
  },
  {
    name: 'replay',
    operands: '[...paths]',
    values: 'files',
    help: 'Show what rclm would have saved on recorded conversations: by default, your own. Runs nothing',
    flags: [
      DETAILS,
      { flag: '--all', help: 'Count short and unfinished conversations too' },
      { flag: '--min-turns <count>', help: 'Leave out a conversation with fewer turns. Default: 10' },
      { flag: '--min-calls <count>', help: 'Leave out one with fewer tool calls. Default: 10' },
      { flag: '--compare', help: 'Also run each stage alone' },
      { flag: '--days <list>', help: 'Add rolling windows of these many days, such as 30,45,60' },
      { flag: '--window-size <count>', help: 'Take at most this many of the latest conversations into a window' },
      { flag: '--show <count>', help: 'Show the largest reductions, before and after' },
      { flag: '--turn-tokens <count>', help: 'What the extra turn of a recall costs. Default: 1000' },
      { flag: '--cache-read-rate <rate>', help: 'The price of cached input, with fresh input at 1. Default: 0.1' },
      { flag: '--cache-write-rate <rate>', help: 'The price of writing to the cache. Default: 1.25' },
      { flag: '--prompt-tokens <count>', help: 'The size of the system prompt, for the cost model. Default: 15000' },
      {
        flag: '--html <file>',
        help: 'Also write the report as a page, with a chart and an example from your work',
        values: 'files',
      },
      AS_JSON,
    ],
    examples: ['rclm replay', 'rclm replay ~/.codex/sessions --compare --show 3 --html report.html'],
  },
  {
    name: 'ceiling',
    operands: '[...paths]',
    values: 'files',
    help: 'Show what is left to save in recorded conversations, in a form that is safe to share',
    flags: [
      { flag: '--budget <characters>', help: 'The size that a result could shrink to. Default: 704' },
      { flag: '--min-removed <characters>', help: 'Count a result only if it loses this much. Default: 256' },
      { flag: '--min-percent <percent>', help: 'And this share of its size. Default: 15' },
      AS_JSON,
    ],
    examples: ['rclm ceiling --budget 2000'],
  },
];

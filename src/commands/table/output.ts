import type { CommandSpec, FlagSpec } from '../../model/command-line.js';

const RECALL_FLAGS: FlagSpec[] = [
  { flag: '--lines <range>', help: 'Only these lines, counted from 1: A-B, A- or A' },
  { flag: '--grep <pattern>', help: 'Only lines that match this regular expression, with their numbers' },
  { flag: '-i, --ignore-case', help: 'Match --grep in any letter case' },
  { flag: '--omitted', help: 'Only the lines that were left out' },
  { flag: '--start <offset>', help: 'From this character, counted from 0' },
  { flag: '--end <offset>', help: 'Up to this character, which is not included' },
];

export const OUTPUT_COMMANDS: CommandSpec[] = [
  {
    name: 'run',
    values: 'commands',
    usage: '[options] -- PROGRAM ARG…',
    help: 'Run a command unchanged, show its output shortened, and archive all of it',
    flags: [
      { flag: '-c <line>', help: 'A line for the shell, instead of -- PROGRAM ARG…' },
      { flag: '--raw', help: 'Show all of the output' },
      { flag: '--lossless', help: 'Only fold: leave no information out' },
      { flag: '--reduce', help: 'Reduce even into a pipe or a file: a model is the reader' },
      { flag: '--pty', help: 'Give the command a terminal of its own (needs node-pty)' },
      { flag: '--aliased', help: "For the aliases: reduce only for a terminal or an agent's host" },
      { flag: '--may-be-parsed', help: 'With --reduce: a script may read it, so JSON stays valid and whole' },
      { flag: '--cap <characters>', help: 'The most that the host shows: N, or SUCCESS,FAILURE' },
      { flag: '--host <name>', help: "The agent host's name, for statistics and its default cap" },
      { flag: '--recall-command <words>', help: 'What a note tells the agent to type before an id' },
      { flag: '--session <key>', help: "Identifies one agent's context, so that output can refer to earlier output" },
    ],
    examples: ['rclm run -- pytest -q', "rclm run -c 'npm run build && npm test'"],
  },
  {
    name: 'recall',
    operands: '<id>',
    values: ['last'],
    help: 'Print the raw output behind a note, whole or in part',
    flags: RECALL_FLAGS,
    examples: ['rclm recall 3f9c2ab41d07 --lines 120-180', "rclm recall last --grep 'timed? out'"],
  },
  {
    name: 'recall-result',
    operands: '<session> <handle>',
    help: 'The same as recall. Handles are unique across sessions',
    flags: RECALL_FLAGS,
  },
  {
    name: 'log',
    help: "List this project's recent reduced runs",
    flags: [
      { flag: '-n, --limit <count>', help: 'How many. Default: 20' },
      { flag: '--json', help: 'Print them as JSON' },
    ],
  },
  {
    name: 'mode',
    operands: '[mode]',
    values: ['on', 'lossless', 'observe', 'off'],
    help: 'Show or set the mode: on, lossless, observe or off. A running agent obeys from its next command',
  },
  {
    name: 'purge',
    operands: '[id]',
    values: ['last'],
    help: 'Remove one archived output, or all outputs, conversation state and statistics',
  },
];

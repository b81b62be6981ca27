import { HOST_NAMES, HOST_OPTIONS, HOSTS, hostsTaking } from '../../hosts/all.js';
import type { CommandSpec, FlagSpec } from '../../model/command-line.js';

const PROJECT: FlagSpec = { flag: '--project', help: 'For this project only' };
const DRY_RUN: FlagSpec = { flag: '--dry-run', help: 'Show the changes as a diff, and make none' };
const LAUNCHER: FlagSpec = {
  flag: '--launcher <path>',
  help: "The file that starts rclm in the agent's shell",
  values: 'files',
};

const STARTED_BY_RCLM = HOSTS.filter(({ isStartedByRclm }) => isStartedByRclm).map(({ name }) => name);

function hostFlag(option: string): FlagSpec {
  const hosts = hostsTaking(option);
  return { flag: `--${option}`, help: `${hosts.map(({ name }) => name).join(', ')}: ${hosts[0]?.options?.[option]}` };
}

export const HOST_COMMANDS: CommandSpec[] = [
  {
    name: 'install',
    operands: '[host]',
    values: [...HOST_NAMES, 'instructions'],
    help: 'Put rclm into a coding agent. Without a host, offer to set up those that are found',
    flags: [PROJECT, DRY_RUN, ...HOST_OPTIONS.map(hostFlag)],
    examples: [
      'rclm install claude --allow-recall',
      'rclm install codex --project',
      'rclm install instructions >> AGENTS.md',
    ],
  },
  {
    name: 'with',
    values: 'commands',
    usage: '[options] -- PROGRAM ARG…',
    help: 'Start an agent so that its shell commands go through rclm',
    flags: [
      {
        flag: '--host <name>',
        help: 'Which agent it is, where the command does not show that',
        values: STARTED_BY_RCLM,
      },
    ],
    examples: ['rclm with qwen', 'rclm with -- my-agent --its-flag'],
  },
  {
    name: 'uninstall',
    operands: '[host]',
    values: HOST_NAMES,
    help: "Remove rclm's entries from a coding agent's settings",
    flags: [{ flag: '--all', help: 'From every host and project' }, PROJECT, DRY_RUN],
  },
  { name: 'doctor', help: 'Send a sample through each installed integration, and say how to fix what is wrong' },
  {
    name: 'hook',
    operands: '<host> [event]',
    values: HOST_NAMES,
    help: "Answer one call of a host's hook: JSON in, JSON out. Hosts call it",
    flags: [LAUNCHER],
  },
  {
    name: 'route',
    operands: '<host> <script>',
    help: 'Show the output of a command that the launcher runs',
    flags: [LAUNCHER],
    hidden: true,
  },
  {
    name: 'claude-shell',
    help: 'Run the script that follows --, for a launcher of format 1',
    flags: [LAUNCHER],
    hidden: true,
  },
];

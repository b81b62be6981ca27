import { MCP_SERVER, ORIGIN, PROMPT } from '../drivers.js';

// A prompt of one word would be taken for a subcommand.
const prompt = `${PROMPT} now`;

export const driver = {
  host: 'cline',
  packages: { cline: '3.0.76' },
  files: { '.cline/data/settings/cline_mcp_settings.json': { mcpServers: { db: MCP_SERVER } } },
  argv: ['sh', '-c', `cline auth -p openai-compatible -k dummy -m m -b ${ORIGIN}/v1 && exec cline "$@"`, 'sh', prompt],
  get strictArgv() {
    return [...this.argv, '--auto-approve', 'false'];
  },
  // It has no rules for single commands. Without auto-approval and without a terminal, it refuses them all.
  decisions: { allowed: false, unlisted: false },
  setsNoVariable: true,
  // It cuts an output to 48,000 characters before a plugin gets it.
  failures: 80,
  leavesProcesses: true,
  shell: (command) => ({ tool: 'run_commands', args: { commands: [command] } }),
  mcp: 'db__rows',
  lastStep: { name: 'end', tool: 'submit_and_exit', args: { summary: 'All of the work is done.', verified: true } },
  textOf: (text) => text?.replaceAll('\\n', '\n'),
};

import { ORIGIN, PROMPT, SHELL_MCP_SERVER, SUB_PROMPT } from '../drivers.js';

const model = { model: 'm', displayName: 'm', baseUrl: `${ORIGIN}/v1`, apiKey: 'dummy' };

export const driver = {
  host: 'droid',
  packages: { droid: '0.215.0' },
  env: { FACTORY_AIRGAP_ENABLED: 'true', FACTORY_DROID_AUTO_UPDATE_ENABLED: 'false' },
  files: {
    '.factory/settings.json': {
      customModels: [{ ...model, provider: 'generic-chat-completion-api' }],
      commandAllowlist: ['mark allowed'],
      commandDenylist: ['mark denied'],
    },
    '.factory/mcp.json': { mcpServers: { db: { type: 'stdio', ...SHELL_MCP_SERVER } } },
  },
  argv: ['droid', 'exec', '--auto', 'high', '-m', 'custom:m-0', PROMPT],
  strictArgv: ['droid', 'exec', '--auto', 'low', '-m', 'custom:m-0', PROMPT],
  stopsAtRefusal: true,
  decisions: { allowed: true, denied: false, deniedWithBypass: false, unlisted: false },
  leavesProcesses: true,
  shell: (command) => ({
    tool: 'Execute',
    args: {
      command,
      summary: 'Run',
      riskLevel: command.includes('unlisted') ? 'high' : 'low',
      riskLevelReason: 'It writes',
    },
  }),
  mcp: 'db___rows',
  delegate: { tool: 'Task', args: { description: 'Read', prompt: SUB_PROMPT, subagent_type: 'worker', await: true } },
};

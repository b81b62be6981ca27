import { ORIGIN, PROMPT, SHELL_MCP_SERVER, SUB_PROMPT } from '../drivers.js';

export const driver = {
  host: 'qwen',
  packages: { '@qwen-code/qwen-code': '0.24.4' },
  startsWithRclm: true,
  env: { OPENAI_BASE_URL: `${ORIGIN}/v1`, OPENAI_API_KEY: 'dummy', OPENAI_MODEL: 'm' },
  files: {
    '.qwen/settings.json': {
      security: { auth: { selectedType: 'openai' } },
      mcpServers: { db: { ...SHELL_MCP_SERVER, trust: true, alwaysLoadTools: true } },
      permissions: {
        allow: ['run_shell_command(mark *)', 'run_shell_command(pytest *)'],
        deny: ['run_shell_command(mark denied*)'],
      },
    },
  },
  argv: ['qwen', '--yolo', '-p', PROMPT],
  strictArgv: ['qwen', '--approval-mode', 'default', '-p', PROMPT],
  decisions: { allowed: true, denied: false, deniedWithBypass: false, unlisted: false },
  shell: (command) => ({ tool: 'run_shell_command', args: { command } }),
  mcp: 'mcp__db__rows',
  delegate: {
    tool: 'agent',
    args: { description: 'Read', prompt: SUB_PROMPT, subagent_type: 'general-purpose', run_in_background: false },
  },
};

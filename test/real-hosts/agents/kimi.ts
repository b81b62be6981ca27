import { ORIGIN, PROMPT, SHELL_MCP_SERVER, SUB_PROMPT } from '../drivers.js';

export const driver = {
  host: 'kimi',
  packages: { '@moonshot-ai/kimi-code': '2.1.0' },
  startsWithRclm: true,
  env: {
    KIMI_MODEL_NAME: 'm',
    KIMI_MODEL_API_KEY: 'dummy',
    KIMI_MODEL_BASE_URL: `${ORIGIN}/v1`,
    KIMI_MODEL_PROVIDER_TYPE: 'openai',
  },
  files: {
    '.kimi-code/config.toml': '[[permission.rules]]\ndecision = "deny"\npattern = "Bash(mark denied*)"\n',
    '.kimi-code/mcp.json': { mcpServers: { db: SHELL_MCP_SERVER } },
  },
  argv: ['kimi', '-p', PROMPT],
  // With -p it asks about nothing.
  decisions: { allowed: true, denied: false, deniedWithBypass: false },
  shell: (command) => ({ tool: 'Bash', args: { command } }),
  mcp: 'mcp__db__rows',
  delegate: { tool: 'Agent', args: { description: 'Read', prompt: SUB_PROMPT } },
};

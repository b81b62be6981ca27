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
    // With -p it asks about nothing and applies no permission rules, so a hook of the user's denies.
    '.kimi-code/config.toml': `[[hooks]]
event = "PreToolUse"
command = "! grep -q 'mark denied' || exit 2"
`,
    '.kimi-code/mcp.json': { mcpServers: { db: SHELL_MCP_SERVER } },
  },
  argv: ['kimi', '-p', PROMPT],
  decisions: { allowed: true, denied: false, deniedWithBypass: false },
  shell: (command) => ({ tool: 'Bash', args: { command } }),
  mcp: 'mcp__db__rows',
  delegate: { tool: 'Agent', args: { description: 'Read', prompt: SUB_PROMPT } },
};

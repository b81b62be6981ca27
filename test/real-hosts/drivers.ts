// How to start each host against the mock model, and how its model names a command, a read and a sub-agent.
export const PORT = 8787;
export const ORIGIN = `http://127.0.0.1:${PORT}`;
export const PROMPT = 'work-as-the-parent';
export const SUB_PROMPT = 'work-as-the-child';

export const MCP_SERVER = { command: 'node', args: [new URL('mcp-server.mjs', import.meta.url).pathname] };
export const SHELL_MCP_SERVER = { command: 'bash', args: ['-c', `node ${MCP_SERVER.args[0]}`] };

const codexConfig = (model) => `model = "${model}"
model_provider = "mock"
[model_providers.mock]
name = "mock"
base_url = "${ORIGIN}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
[sandbox_workspace_write]
exclude_slash_tmp = true
`;

const codex = (model) => ({
  host: 'codex',
  env: { MOCK_KEY: 'dummy' },
  files: {
    '.codex/config.toml': codexConfig(model),
    '.codex/rules/default.rules': 'prefix_rule(pattern = ["pytest", "denied"], decision = "forbidden")\n',
  },
  argv: ['codex', 'exec', '-s', 'workspace-write', '--dangerously-bypass-hook-trust', PROMPT],
});

const claude = (allow, settings = {}) => ({
  host: 'claude',
  env: { ANTHROPIC_BASE_URL: ORIGIN, ANTHROPIC_API_KEY: 'dummy', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
  files: {
    '.claude/settings.json': {
      ...settings,
      permissions: { allow: [...allow, 'Edit', 'mcp__db'], deny: ['Bash(pytest denied:*)'] },
    },
    '.claude.json': { mcpServers: { db: MCP_SERVER } },
  },
  argv: ['claude', '-p', PROMPT, '--permission-mode', 'default'],
  shell: (command) => ({ tool: 'Bash', args: { command } }),
  read: (file_path) => ({ tool: 'Read', args: { file_path } }),
  mcp: 'mcp__db__rows',
  keepsDirectory: true,
});

/** Each host denies `pytest denied` and, where it has rules, allows little more than `pytest`. */
export const DRIVERS = {
  claude: {
    ...claude(['Bash(pytest:*)']),
    installFlags: ['--allow-recall'],
    delegate: {
      tool: 'Agent',
      args: { description: 'Read', prompt: SUB_PROMPT, subagent_type: 'general-purpose', run_in_background: false },
    },
    compact: ['claude', '-p', '-c', '/compact'],
    resumeFlag: '-c',
  },
  'claude in its sandbox': {
    ...claude(['Bash(pytest:*)'], { sandbox: { enabled: true, enableWeakerNestedSandbox: true } }),
    installFlags: ['--allow-recall'],
    needs: ['bwrap', 'socat'],
  },
  'claude --rewrite': { ...claude(['Bash']), installFlags: ['--rewrite'] },
  codex: { ...codex('gpt-5.5'), shell: (cmd) => ({ tool: 'exec_command', args: { cmd } }) },
  'codex --rewrite': {
    ...codex('gpt-5.5'),
    installFlags: ['--rewrite'],
    shell: (cmd) => ({ tool: 'exec_command', args: { cmd } }),
  },
  'codex in code mode': {
    ...codex('gpt-6.1-sol'),
    shell: (cmd) => ({
      tool: 'exec',
      args: `const r = await tools.exec_command({ cmd: ${JSON.stringify(cmd)} }); text('exit code ' + r.exit_code + '\\n' + r.output)`,
    }),
  },
  gemini: {
    host: 'gemini',
    installFlags: ['--allow-recall'],
    env: { GOOGLE_GEMINI_BASE_URL: ORIGIN, GEMINI_API_KEY: 'dummy', GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    files: {
      '.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' } },
        mcpServers: { db: { ...MCP_SERVER, trust: true } },
        tools: {
          allowed: [
            'run_shell_command(pytest)',
            'run_shell_command(cd)',
            'run_shell_command(pwd)',
            'replace',
            'invoke_agent',
          ],
        },
      },
      '.gemini/policies/deny.toml':
        '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "pytest denied"\ndecision = "deny"\npriority = 900\n',
    },
    argv: ['gemini', '-m', 'gemini-2.5-pro', '-p', PROMPT],
    shell: (command) => ({ tool: 'run_shell_command', args: { command } }),
    read: (file_path) => ({ tool: 'read_file', args: { file_path } }),
    mcp: 'mcp_db_rows',
    delegate: { tool: 'invoke_agent', args: { agent_name: 'generalist', prompt: SUB_PROMPT } },
  },
  pi: {
    host: 'pi',
    env: { PI_OFFLINE: '1' },
    files: {
      '.pi/agent/models.json': {
        providers: {
          mock: { baseUrl: `${ORIGIN}/v1`, api: 'openai-completions', apiKey: 'dummy', models: [{ id: 'm' }] },
        },
      },
      '.pi/agent/mcp.json': { mcpServers: { db: { ...MCP_SERVER, exposure: 'direct' } } },
      '.pi/agent/settings.json': { compaction: { keepRecentTokens: 10 } },
    },
    argv: ['pi', '--provider', 'mock', '--model', 'm', '-p', PROMPT],
    shell: (command) => ({ tool: 'bash', args: { command } }),
    read: (path) => ({ tool: 'read', args: { path } }),
    mcp: 'mcp__db__rows',
    hasNoRules: true,
    compactsAt: 125_000,
  },
  opencode: {
    host: 'opencode',
    env: {
      npm_config_offline: 'true',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    },
    files: {
      '.config/opencode/opencode.json': {
        model: 'mock/m',
        provider: {
          mock: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${ORIGIN}/v1`, apiKey: 'dummy' },
            models: { m: { limit: { context: 128_000, output: 8000 } } },
          },
        },
        mcp: { db: { type: 'local', command: [MCP_SERVER.command, ...MCP_SERVER.args] } },
        permission: {
          bash: {
            '*': 'deny',
            'pytest*': 'allow',
            'cd *': 'allow',
            pwd: 'allow',
            '*/rclm recall *': 'allow',
            'pytest denied*': 'deny',
          },
        },
      },
    },
    argv: ['opencode', 'run', PROMPT],
    shell: (command) => ({ tool: 'bash', args: { command, description: 'Run' } }),
    read: (filePath) => ({ tool: 'read', args: { filePath } }),
    mcp: 'db_rows',
    delegate: { tool: 'task', args: { description: 'Read', prompt: SUB_PROMPT, subagent_type: 'general' } },
    compactsAt: 125_000,
  },
  copilot: {
    host: 'copilot',
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${ORIGIN}/v1`,
      COPILOT_PROVIDER_API_KEY: 'dummy',
      COPILOT_MODEL: 'm',
    },
    files: { '.copilot/mcp-config.json': { mcpServers: { db: { type: 'local', tools: ['*'], ...MCP_SERVER } } } },
    argv: [
      'sh',
      '-c',
      `exec copilot --allow-tool 'shell(pytest)' --allow-tool db --allow-tool "shell($TMPDIR/rclm-0/recall/rclm)" --deny-tool 'shell(pytest denied)' -p ${PROMPT} "$@"`,
      'sh',
    ],
    compactsTestRuns: true,
    shell: (command) => ({ tool: 'bash', args: { command, description: 'Run' } }),
    read: (path) => ({ tool: 'view', args: { path } }),
    mcp: 'db-rows',
    delegate: {
      tool: 'task',
      args: { name: 'reader', description: 'Read', prompt: SUB_PROMPT, agent_type: 'general-purpose', mode: 'sync' },
    },
    compact: ['copilot', '--continue', '-p', '/compact'],
    resumeFlag: '--continue',
  },
};

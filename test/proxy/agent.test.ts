import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadProxiedHosts } from '../../src/hosts/proxy/load.js';
import { launchByVariables } from '../../src/hosts/proxy/variables.js';
import { anthropic, bash, fixture } from '../compact/bodies.js';
import { createSandbox } from '../support/sandbox.js';
import { send, startUpstream } from './serving.js';

const hosts = await loadProxiedHosts();

describe('where each agent is forwarded to', () => {
  /** Nothing connects. A route reads as `<upstream>`, and a file as its content. */
  function launch(name, { args = [], env = {}, files = {}, path = '/v1/messages', headers = {} } = {}) {
    const { home, cwd } = createSandbox();
    for (const [name, content] of Object.entries(files)) {
      const file = name.startsWith('~') ? join(home, name.slice(1)) : join(cwd, name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
    }
    const route = (upstream) => `<${typeof upstream === 'string' ? upstream : upstream(path, headers)}>`;
    const start = { args, env: { HOME: home, ...env }, cwd, route, file: (_name, content) => content };
    return (hosts.find((host) => host.name === name)?.launch ?? launchByVariables)(start);
  }

  test('an unknown agent: each usual variable to its own provider', () => {
    expect(launch('other').env).toEqual({
      ANTHROPIC_BASE_URL: '<https://api.anthropic.com>',
      ANTHROPIC_API_BASE: '<https://api.anthropic.com>',
      OPENAI_BASE_URL: '<https://api.openai.com/v1>',
      OPENAI_API_BASE: '<https://api.openai.com/v1>',
      GOOGLE_GEMINI_BASE_URL: '<https://generativelanguage.googleapis.com>',
    });
    expect(launch('other', { path: '/messages' }).env.ANTHROPIC_BASE_URL).toBe('<https://api.anthropic.com/v1>');
  });

  test("an endpoint of the user's is never hidden by a usual one", () => {
    const files = { '.env': '\uFEFFexport ANTHROPIC_BASE_URL="https://a.example"\r\n' };
    expect(launch('other', { env: { OPENAI_API_BASE: 'https://o.example' }, files }).env).toEqual({
      OPENAI_API_BASE: '<https://o.example>',
      GOOGLE_GEMINI_BASE_URL: '<https://generativelanguage.googleapis.com>',
    });
    const { home } = createSandbox();
    writeFileSync(join(home, '.env'), 'OPENAI_API_BASE=https://o.example');
    expect(launch('mini-swe', { env: { MSWEA_GLOBAL_CONFIG_DIR: home } }).env.OPENAI_API_BASE).toBe(
      '<https://o.example>',
    );
  });

  test("Claude Code: its settings beat the shell's variable, and the user's --settings stay", () => {
    expect(launch('claude')).toEqual({ env: { ANTHROPIC_BASE_URL: '<https://api.anthropic.com>' } });
    const { args } = launch('claude', {
      args: ['--settings', '{"model": "m"}', '-c'],
      env: { ANTHROPIC_BASE_URL: 'https://shell.example' },
      files: { '~/.claude/settings.json': '{"env": {"ANTHROPIC_BASE_URL": "https://settings.example"}}' },
    });
    expect(args.slice(2)).toEqual([
      '--settings',
      '{"model":"m","env":{"ANTHROPIC_BASE_URL":"<https://settings.example>"}}',
      '-c',
    ]);
    expect(() => launch('claude', { files: { '.claude/settings.json': '{' } })).toThrow('settings.json');
  });

  test("Codex: by login, or to its provider, beside the user's overrides", () => {
    expect(launch('codex').args).toEqual(['-c', 'openai_base_url="<https://api.openai.com/v1>"']);
    expect(launch('codex', { headers: { 'chatgpt-account-id': '1' } }).args[1]).toContain(
      '<https://chatgpt.com/backend-api/codex>',
    );
    const files = { '~/.codex/config.toml': '[model_providers.own]\nbase_url = "https://own.example/v1"\n' };
    const { args } = launch('codex', { args: ['exec', '-c', 'model_provider=own', 'go'], files });
    expect(args.slice(3)).toEqual(['-c', 'model_providers.own.base_url="<https://own.example/v1>"', 'go']);
  });

  test("Gemini CLI: both logins, and the endpoint in the user's .env", () => {
    const { env } = launch('gemini', {
      files: { '~/.gemini/.env': 'GOOGLE_GEMINI_BASE_URL=https://g.example' },
    });
    expect(env).toEqual({
      GOOGLE_GEMINI_BASE_URL: '<https://g.example>',
      CODE_ASSIST_ENDPOINT: '<https://cloudcode-pa.googleapis.com>',
    });
    expect(() => launch('gemini', { env: { GEMINI_API_KEY: 'k' } })).toThrow('selectedType');
  });

  test('Copilot CLI: a GitHub login is refused', () => {
    expect(() => launch('copilot')).toThrow('COPILOT_PROVIDER_BASE_URL');
  });
});

test("only an agent's own requests change, and the proxy ends with it", async () => {
  const upstream = await startUpstream();
  const body = anthropic(['go', bash('pytest -v', fixture('pytest/pass-verbose'))]);
  const env = { ANTHROPIC_BASE_URL: upstream.url, HTTPS_PROXY: upstream.url, NO_PROXY: 'a.example' };
  const agent = 'echo "$ANTHROPIC_BASE_URL $NO_PROXY"; read status; exit $status';
  const running = createSandbox().start(['rclm', 'proxy', '--', 'sh', '-c', agent], { env });
  const [base, spared] = (await running.waitFor(/\n/)).trim().split(' ');
  expect(spared).toBe('a.example,127.0.0.1');
  await send(`${base}/v1/messages`, body);
  await send(`${base}/v1/messages`, { ...body, tools: [{ name: 'bash' }] });
  expect(upstream.heard.map((heard) => heard.body.includes('rclm recall'))).toEqual([false, true]);

  running.child.stdin.end('7\n');
  expect(await running.result).toMatchObject({ status: 7, stderr: '' });
  await expect(send(`${base}/stats`)).rejects.toThrow('ECONNREFUSED');
});

test("a URL on the agent's command line gives no way to recall, and its files go with it", async () => {
  const upstream = await startUpstream();
  const sandbox = createSandbox();
  for (const name of ['codex', 'pi'])
    writeFileSync(join(sandbox.cwd, name), '#!/bin/sh\necho "$2"; cat\n', { mode: 0o755 });
  mkdirSync(join(sandbox.home, '.codex'));
  writeFileSync(join(sandbox.home, '.codex/config.toml'), `openai_base_url = "${upstream.url}"`);
  // With this, not even a wrongly chosen upstream is contacted.
  const codex = sandbox.start(['rclm', 'proxy', '--', './codex'], { env: { HTTPS_PROXY: upstream.url } });
  await send(`${(await codex.waitFor(/\n/)).split('"')[1]}/stats`);
  codex.child.stdin.end();
  expect(upstream.heard).toMatchObject([{ url: '/stats' }]);

  const pi = sandbox.start(['rclm', 'proxy', '--', './pi']);
  const file = (await pi.waitFor(/\n/)).trim();
  expect(readFileSync(file, 'utf8')).toContain('127.0.0.1');
  pi.child.kill('SIGTERM');
  expect((await pi.result).signal).toBe('SIGTERM');
  expect(existsSync(file)).toBe(false);
});

test('under nohup, a hang-up ends neither the agent nor the proxy', async () => {
  const agent = 'kill -HUP $PPID $$; echo "$NODE_OPTIONS"; exit 3';
  const env = { NODE_OPTIONS: '--no-such-flag' };
  const { status, stdout } = await createSandbox().exec(['nohup', 'rclm', 'proxy', '--', 'sh', '-c', agent], { env });
  expect([status, stdout]).toEqual([3, '--no-such-flag\n']);
});

test('a host whose endpoint rclm cannot see is never pointed at a usual one', async () => {
  const { status, stderr } = await createSandbox().rclm(['proxy', '--', './qwen']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('export the variable that names its endpoint')]);
});

test('an agent that is not there gives 127', async () => {
  const { status, stderr } = await createSandbox().start(['rclm', 'proxy', '--', 'no-such-agent']).result;
  expect([status, stderr]).toEqual([127, 'rclm: no-such-agent: command not found\n']);
});

// What an install says to the agent, and what it does where a host has no safe route.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { HOSTS } from '../../src/hosts/all.js';
import { claudePermissions, readProfiles } from '../../src/hosts/claude/rules.js';
import { hasProgram } from '../support/programs.js';
import { createSandbox } from '../support/sandbox.js';
import { OUTPUT, openHost } from './support.js';

const STARTS = [
  { hook_event_name: 'SessionStart', source: 'startup', session_id: 's' },
  { hook_event_name: 'sessionStart', sessionId: 's' },
  { type: 'session_start', sessionId: 's' },
  { type: 'briefing' },
];

it.each(HOSTS.map((host) => [host.name, host]))(
  '%s says nothing at the start of a conversation',
  async (name, host) => {
    const { box } = openHost(name);
    for (const payload of STARTS) {
      const { stdout } = await box.rclm(['hook', name, 'sessionStart'], { input: JSON.stringify(payload) });
      expect(stdout.trim()).toBe(host.unchanged ?? '');
    }
  },
);

it('gives instructions that keep the agent filtering, and warns the user about rules', async () => {
  const { stdout, stderr } = await createSandbox().rclm(['install', 'instructions']);
  expect(stdout).toContain('keep any filter');
  expect(stdout).not.toMatch(/\b(?:no|not|never)\b.*\b(?:tail|head)\b|short/i);
  expect(stderr).toContain('deny rules');
});

describe.each(['cursor', 'antigravity'])('a plain install in %s', (name) => {
  it('changes nothing and names the opt-ins', async () => {
    const box = createSandbox();
    const { stdout, status } = await box.rclm(['install', name]);
    expect([status, readdirSync(box.home)]).toEqual([0, []]);
    expect(stdout).toMatch(new RegExp(`rclm install ${name} --rewrite.*rclm install instructions`, 's'));
  });

  it('keeps an opt-in that was chosen before', async () => {
    const box = createSandbox();
    await box.rclm(['install', name, '--rewrite']);
    expect((await box.rclm(['install', name])).stdout).toContain('already installed');
  });
});

it('removes the typed prefix that release 0.1 taught by default', async () => {
  const box = createSandbox();
  const rules = box.write(join(box.home, '.gemini/config/rules/rclm.md'), '<!-- Written by `rclm install`. -->\nRun…');
  const record = { host: 'antigravity', options: [], origins: {}, version: 1 };
  box.write(join(box.home, '.local/share/rclm/installs/antigravity.json'), JSON.stringify(record));
  expect((await box.rclm(['doctor'])).stdout).toMatch(/escapes your deny rules\n +fix: rclm install antigravity/);
  await box.rclm(['install', 'antigravity']);
  expect(existsSync(rules)).toBe(false);
  expect((await box.rclm(['doctor'])).status).toBe(0);
});

it.each([
  ['claude', { CLAUDECODE: '1' }, ''],
  ['copilot', { COPILOT_AGENT_SESSION_ID: 's' }, 'postToolUse'],
])("a typed prefix in %s names recall as the host's hook does", async (name, env, event) => {
  const { box, payloads } = openHost(name);
  await box.rclm(['install', name]);
  const words = [join(box.home, '.local/share/rclm/rclm'), 'hook', name, ...(event ? [event] : [])];
  const toolResult = { resultType: 'success', textResultForLlm: `${OUTPUT}\n<shellId: 1 completed with exit code 1>` };
  const input = JSON.stringify({ ...payloads().shell, toolArgs: { command: 'pytest' }, toolResult });
  const hooked = await box.exec(words, { input });
  const typed = await box.rclm(['run', '--reduce', '--', 'pytest', '2'], { env });
  const [byHook, byPrefix] = [hooked, typed].map(({ stdout }) => /all of it: (.*? recall) /.exec(stdout)?.[1]);
  expect(byHook).toBeDefined();
  expect(byPrefix).toBe(byHook);
});

it('says what is still stored after an uninstall, and how to remove it', async () => {
  const { box, ask, payloads } = openHost('claude');
  await box.rclm(['install', 'claude']);
  await ask(payloads().shell);
  expect((await box.rclm(['uninstall', 'claude'])).stdout).toMatch(/Still stored in .*raw output.*rclm purge/s);
});

it.each(['claude', 'gemini'])('%s tells the user, once, of settings that cannot be read', async (name) => {
  const { box, ask, payloads } = openHost(name);
  box.write(join(box.env.XDG_CONFIG_HOME ?? join(box.home, '.config'), 'rclm/settings.yaml'), 'mode: [');
  expect(await ask(payloads().shell)).toEqual({ systemMessage: expect.stringContaining('settings.yaml') });
  expect(await ask(payloads().shell)).toBeUndefined();
});

describe("Claude Code's managed rules", () => {
  const DENY = JSON.stringify({ permissions: { deny: ['Bash(pytest:*)'] } });

  it('are read from its copy of the server’s settings', () => {
    const box = createSandbox();
    const couldMatch = () => claudePermissions({ env: box.env, cwd: box.cwd }).couldMatch(['pytest']);
    expect(couldMatch()).toBe(false);
    box.write(join(box.home, '.claude/remote-settings.json'), DENY);
    expect(couldMatch()).toBe(true);
  });

  it('are read from a macOS profile, or else nothing is wrapped', () => {
    const box = createSandbox();
    box.write('managed/ana/com.anthropic.claudecode.plist', DENY);
    box.fake('plutil', 'cat "$6"');
    expect(readProfiles(join(box.cwd, 'managed'), box.env)).toEqual([JSON.parse(DENY)]);
    box.fake('plutil', 'exit 1');
    expect(() => readProfiles(join(box.cwd, 'managed'), box.env)).toThrow('no line is wrapped');
  });
});

it.skipIf(!hasProgram('python3'))(
  'offers each agent that it finds on a terminal, and sets up those agreed to',
  async () => {
    const box = createSandbox();
    for (const program of ['claude', 'cursor-agent', 'gemini', 'pi']) box.fake(program, '');
    const onTerminal = ['python3', '-c', 'import pty; pty.spawn(["rclm", "install"])'];
    const env = { PATH: `${box.bin}:/usr/bin:/bin:${join(process.execPath, '..')}` };
    const { stdout } = await box.exec(onTerminal, { input: '\nn\n\x04', env });
    expect(stdout.match(/(?<=Set up rclm in ).*?(?=\?)/g)).toEqual(['Claude Code', 'Gemini CLI', 'Pi']);
    expect(readdirSync(join(box.home, '.local/share/rclm/installs'))).toEqual(['claude.json']);
  },
);

// Agents that reach rclm through the shell's start-up files, each played by a script that starts shells as it does.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { withHooks, withoutHooks } from '../../src/hosts/kimi/config.js';
import { parseToml } from '../../src/hosts/setup/toml-text.js';
import { hasProgram } from '../support/programs.js';
import { FILE, openHost, POINTER } from './support.js';

const NOTE = '[rclm shortened this';
/** Runs each step of its input: a shell line, or an event for the hook. Prints what each shell printed. */
const AGENT = `#!${process.execPath}
const { spawnSync } = require('node:child_process');
const steps = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));
const outputs = steps.flatMap(({ line, shell = 'bash', env, input, hook, event }) => {
  const options = { env: { ...process.env, ...env }, encoding: 'utf8' };
  if (hook) return spawnSync('rclm', ['hook', hook], { ...options, input: JSON.stringify(event) }), [];
  return spawnSync(shell, ['-c', line], { ...options, input, stdio: [input ? 'pipe' : 'ignore', 'pipe', 'pipe'] }).stdout;
});
console.log(JSON.stringify(outputs));`;

function openAgent(program) {
  const { box } = openHost(program);
  box.write(join(box.bin, program), AGENT, 0o755);
  box.write('values.js', FILE);
  const converse = async (steps, env = {}, words = [program]) =>
    JSON.parse((await box.rclm(['with', ...words], { input: JSON.stringify(steps), env })).stdout);
  return { box, converse };
}

describe('an unknown agent', () => {
  it.each(['bash', ...(hasProgram('zsh') ? ['zsh'] : [])])(
    'gets shortened output from %s, with no install',
    async (shell) => {
      const [output] = await openAgent('agent').converse([{ line: 'cd . && pytest 2', shell }]);
      expect(output).toMatch(/KeyError: 'babac'.*\[rclm shortened this/s);
    },
  );

  it("leaves a server, a script's own shell and JSON exact", async () => {
    const { box, converse } = openAgent('agent');
    box.write(
      'count.cjs',
      "console.log(require('child_process').execFileSync('bash', ['-c', 'pytest']).toString().match(/PASSED/g).length)",
    );
    const rows = Array.from({ length: 900 }, (_, id) => ({ id, name: `customer ${id}` }));
    box.fake('rows', `echo '${JSON.stringify(rows)}'`);
    const [server, nested, underSh, json] = await converse([
      { line: 'pytest', input: '{}' },
      { line: 'node count.cjs' },
      { line: 'node count.cjs', shell: 'sh' },
      { line: 'rows' },
    ]);
    expect(server).toContain('test_case_150 PASSED');
    expect([nested, underSh, JSON.parse(json)]).toEqual(['300\n', '300\n', rows]);
  });

  it("is reached behind a starting script, and the user's own BASH_ENV is still read", async () => {
    const { box, converse } = openAgent('agent');
    box.write(join(box.bin, 'start'), '#!/usr/bin/env bash\nexec agent\n', 0o755);
    const env = { BASH_ENV: box.write('own.sh', 'greet() { echo hello; }') };
    const [tests, own] = await converse([{ line: 'pytest' }, { line: 'greet; echo "$BASH_ENV"' }], env, ['start']);
    expect(tests).toContain(NOTE);
    expect(own).toBe(`hello\n${env.BASH_ENV}\n`);
  });

  it('keeps its arguments and status', async () => {
    const { box } = openAgent('agent');
    const result = await box.rclm(['with', 'sh', '-c', 'echo "$1"; exit 7', 'sh', '--host a b']);
    expect(result).toMatchObject({ stdout: '--host a b\n', status: 7 });
  });
});

it.each([
  ['claude', 'needs no rclm with'],
  ['qwen', 'first run: rclm install qwen'],
])('rclm with %s says what to do instead', async (program, message) => {
  expect(await openAgent(program).box.rclm(['with', program])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

describe('Kimi Code', () => {
  const env = { NO_COLOR: '1', TERM: 'dumb', GIT_TERMINAL_PROMPT: '0' };
  const event = (hook_event_name, more = {}) => ({
    hook: 'kimi',
    event: { hook_event_name, session_id: 'a', ...more },
  });

  it.each([
    ['nothing', [], true],
    ['a compaction', [event('PreCompact')], false],
    ['a new prompt', [event('UserPromptSubmit')], false],
    ['the start of a sub-agent', [event('SubagentStart')], false],
    ['a sub-agent that has ended', [event('SubagentStart'), event('SubagentStop')], true],
    ['the start of a second session', [event('SessionStart', { session_id: 'b' })], false],
  ])('after %s, a second read is a pointer only if that is provable', async (_what, between, isPointer) => {
    const { box, converse } = openAgent('kimi');
    await box.rclm(['install', 'kimi']);
    const read = { line: `cd '${box.cwd}' && cat values.js`, env };
    const [, second] = await converse([event('SessionStart'), read, ...between, read]);
    expect(second.includes(POINTER)).toBe(isPointer);
  });

  it('refers to nothing where its hooks do not run, and wraps only the lines of its tool', async () => {
    const { box, converse } = openAgent('kimi');
    await box.rclm(['install', 'kimi']);
    const read = { line: `cd '${box.cwd}' && cat values.js`, env };
    const [, second, server] = await converse([read, read, { line: `cd '.' && pytest` }]);
    expect(second).toBe(FILE);
    expect(server).not.toContain(NOTE);
  });

  it("teaches the bypass on a recall's standard error", async () => {
    const { box, converse } = openAgent('kimi');
    await box.rclm(['install', 'kimi']);
    const [, recalled, piped] = await converse(
      ['pytest', 'rclm recall last --lines 1', 'rclm recall last --lines 1 2>&1 | cat'].map((line) => ({
        line: `cd '.' && ${line}`,
        env,
      })),
    );
    expect(recalled).toContain('# RCLM_MODE=off');
    expect(piped).not.toContain('RCLM_MODE');
  });

  it('gets its config.toml back byte for byte', () => {
    const hooks = ['SessionStart', 'PreCompact'].map((event) => ({ event, command: '/a/rclm hook kimi', timeout: 10 }));
    const parts = ['# mine', '', 'model = "a" # b', '[loop]', '[[hooks]]\nevent = "Stop"\ncommand = "say"'];
    const files = fc.tuple(
      fc.constantFrom('', '\uFEFF'),
      fc.subarray(parts),
      fc.constantFrom('', '\n', '\n\n'),
      fc.constantFrom('\n', '\r\n'),
    );
    fc.assert(
      fc.property(files, ([mark, lines, end, eol]) => {
        const text = mark + (lines.join('\n') + end).replaceAll('\n', eol);
        const installed = withHooks(text, hooks);
        expect(parseToml(installed).hooks.slice(-2)).toEqual(hooks);
        expect(withHooks(installed, hooks)).toBe(installed);
        expect(withoutHooks(installed)).toBe(text);
      }),
      { seed: 1, numRuns: 200 },
    );
    expect(() => withHooks('hooks = []', hooks)).toThrow('[[hooks]] tables');
  });
});

describe('Qwen Code', () => {
  const start = { hook: 'qwen', event: { hook_event_name: 'SessionStart', session_id: 'a' } };
  const read = (env = {}) => ({
    line: 'cat values.js',
    env: { QWEN_CODE_SESSION_ID: 'a', QWEN_CODE_PROMPT_ID: '1', ...env },
  });

  it("refers back within one prompt, for the main agent, and leaves the user's own command alone", async () => {
    const { box, converse } = openAgent('qwen');
    await box.rclm(['install', 'qwen']);
    const next = read({ QWEN_CODE_PROMPT_ID: '2' });
    const outputs = await converse([start, read(), read({ QWEN_CODE_AGENT_ID: 'b' }), next, next, { line: 'pytest' }]);
    expect(outputs.map((output) => output.includes('[rclm') || output.includes(POINTER))).toEqual([
      false,
      false,
      false,
      true,
      false,
    ]);
  });

  it('gives exact bytes in code mode', async () => {
    const { box, converse } = openAgent('qwen');
    await box.rclm(['install', 'qwen']);
    const tests = { ...read(), line: 'pytest' };
    expect((await converse([tests]))[0]).toContain(NOTE);
    box.write('.qwen/settings.json', '{"tools": {"codeModeOnly": true}} // mine');
    expect((await converse([tests]))[0]).toContain('test_case_150 PASSED');
  });
});

it("puts each of Droid's hooks where it neither hides the user's nor is hidden by them", async () => {
  const { box } = openHost('droid');
  const own = [{ hooks: [{ type: 'command', command: 'mine' }] }];
  const [settings, hooks] = ['settings.json', 'hooks.json'].map((name) => join(box.home, '.factory', name));
  box.write(hooks, JSON.stringify({ PreCompact: own }));
  await box.rclm(['install', 'droid']);
  expect(JSON.parse(box.read(hooks))).toEqual({ PreCompact: [...own, expect.anything()] });
  expect(Object.keys(JSON.parse(box.read(settings)).hooks)).toEqual([
    'SessionStart',
    'SessionEnd',
    'UserPromptSubmit',
    'PostToolUse',
  ]);
  await box.rclm(['uninstall', 'droid']);
  expect([box.read(hooks), existsSync(settings)]).toEqual([JSON.stringify({ PreCompact: own }), false]);
});

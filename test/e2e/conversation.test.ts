import { appendFileSync, readdirSync, readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { source, text } from '../conversation/agent.js';
import { createSandbox, type Sandbox } from '../support/sandbox.js';

const FILE = text(source(100));
const POINTER = /^\[lines 1-100: same as lines 1-100 of \w+ shown earlier\]/;
const cat = (session, name = 'a', output = FILE) => ({
  kind: 'shell',
  command: `cat ${name}`,
  exit: 0,
  output,
  session,
});

let box: Sandbox;
beforeEach(() => {
  box = createSandbox();
});

async function ask(requests, env) {
  const input = text(requests.map((request) => JSON.stringify(request)));
  const { stdout } = await box.rclm(['reduce', '--jsonl'], { input, env });
  return stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}
const isWhole = async (requests, env) => (await ask(requests, env)).map(({ output }) => output === FILE);
const stateFiles = (pattern) =>
  readdirSync(box.state, { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => join(box.state, name));

describe('a conversation on disk', () => {
  it('outlives the process, recalls its pointers and is private', async () => {
    await ask([cat('s')]);
    const [{ output, id }] = await ask([cat('s')]);
    expect(output).toMatch(POINTER);
    expect((await box.rclm(['recall', id])).stdout).toBe(FILE);
    expect(stateFiles(/./).filter((path) => statSync(path).mode & 0o077)).toEqual([]);
  });

  it('belongs to one agent, until its compaction', async () => {
    const requests = [
      cat('s'),
      cat('s:sub'),
      cat(),
      cat(),
      { kind: 'compaction', session: 's' },
      cat('s'),
      cat('s:sub'),
    ];
    const replies = await ask(requests);
    expect(replies.map(({ output }) => output?.slice(0, 5))).toEqual([
      'const',
      'const',
      'const',
      'const',
      undefined,
      'const',
      '[line',
    ]);
  });

  it.each([
    ['cut short', (path) => truncateSync(path, 2000)],
    ['followed by a torn record', (path) => appendFileSync(path, '{"target":')],
    ['overwritten', (path) => writeFileSync(path, '\0\xff\n{"blocks":7}\n')],
    [
      'hours old',
      (path) => writeFileSync(path, readFileSync(path, 'utf8').replace(/"time":\d+/, `"time":${Date.now() - 8e6}`)),
    ],
  ])('shows everything when its state is %s, and recovers', async (_, damage) => {
    await ask([cat('s')]);
    for (const path of stateFiles(/shown.\d+$/)) damage(path);
    expect(await isWhole([cat('s')])).toEqual([true]);
    expect(await isWhole([cat('s'), cat('s')])).toContain(false);
  });

  it('shows everything when no state can be written', async () => {
    expect(await isWhole([cat('s'), cat('s')], { HOME: '/dev/null', TMPDIR: '/dev/null' })).toEqual([true, true]);
  });

  it('loses nothing to parallel calls', async () => {
    const reads = [...'abcdef'].map((name) => cat('s', name, text(source(100, name))));
    await Promise.all(reads.map((read) => ask([read])));
    for (const { output } of await ask(reads)) expect(output).toMatch(POINTER);
    expect(JSON.parse((await box.rclm(['ledger', '--json'])).stdout).files).toHaveLength(6);
  });

  it('stays right after kill -9', async () => {
    const reads = Array.from({ length: 60 }, (_, at) => cat('s', `f${at}`, text(source(100, `f${at}_`))));
    const { child, result, waitFor } = box.start(['rclm', 'reduce', '--jsonl']);
    child.stdin.write(text(reads.map((read) => JSON.stringify(read))));
    await waitFor(/f3_100/);
    child.kill('SIGKILL');
    await result;
    const replies = await ask([cat('s'), cat('s'), cat('s')]);
    expect(replies[0].output).toBe(FILE);
    expect(replies.some(({ output }) => POINTER.test(output))).toBe(true);
  });

  it('stays bounded, and removes idle conversations', async () => {
    await ask([cat('idle')]);
    for (const path of stateFiles(/./)) utimesSync(path, 0, 0);
    await ask(Array.from({ length: 40 }, (_, at) => cat('s', `f${at}`, text(source(1000, `f${at}_`)))));
    expect(stateFiles(/about/)).toHaveLength(1);
    expect(stateFiles(/shown.\d+$/).reduce((total, path) => total + statSync(path).size, 0)).toBeLessThan(1_200_000);
  });

  it('keeps what observe mode projects apart from what was shown', async () => {
    const observed = await ask([cat('s'), cat('s')], { RCLM_MODE: 'observe' });
    expect(observed.map(({ output }) => output)).toEqual([FILE, FILE]);
    expect(stateFiles(/archive/)).toEqual([]);
    const enforced = await ask([cat('s'), cat('s')]);
    expect(enforced[0].output).toBe(FILE);
    expect(observed.map(({ projected }) => projected)).toEqual(enforced.map(({ output }) => output));
  });

  it('keeps nothing while rclm is off', async () => {
    await ask([cat('s')], { RCLM_MODE: 'off' });
    expect(await isWhole([cat('s')])).toEqual([true]);
  });
});

describe('rclm ledger', () => {
  const tool = (kind, name, input, output = 'ok', session = 'claude:one') => ({
    kind,
    tool: name,
    input,
    output,
    session,
  });
  const run = (command, exit, output) => ({ kind: 'shell', command, exit, output, session: 'claude:one' });
  const ledger = async (args = [], env = {}) =>
    JSON.parse((await box.rclm(['ledger', '--json', ...args], { env })).stdout);

  it('tells the task after a compaction', async () => {
    const plan = [
      { step: 'Find the leak', status: 'completed' },
      { step: 'Close the socket', status: 'pending' },
    ];
    await ask([
      tool('other', 'ExitPlanMode', { plan: '# Stop the leak\n\nDetails.' }),
      tool('other', 'update_plan', { explanation: 'Keep the pool', plan }),
      tool('edit', 'Edit', { file_path: join(box.cwd, 'pool.js') }),
      tool('read', 'Read', { file_path: join(box.cwd, 'pool.js') }),
      tool('edit', 'Edit', { file_path: 'gone.js' }, 'Error: no such file'),
      tool('edit', 'apply_patch', '*** Begin Patch\n*** Add File: new.js\n+x\n*** End Patch'),
      run('cat notes.md', 0, 'x'),
      run('grep zz notes.md', 1, ''),
      run('TOKEN=canary pytest', 1, 'E   KeyError: 3\n1 failed in 0.1s\n'),
      run('pytest | tail -1', 0, '1 failed in 0.1s\n'),
      { kind: 'compaction', session: 'claude:one' },
    ]);
    expect((await box.rclm(['ledger'])).stdout).toBe(`Goal: Stop the leak
Decisions, newest first:
- Keep the pool
Next steps:
- Close the socket
Files changed:
- new.js (created)
- pool.js
Files read:
- notes.md
Tests, newest first:
- unknown: pytest | tail -1: 1 failed in 0.1s
- failed: TOKEN=*** pytest: 1 failed in 0.1s
Errors seen, newest first:
- TOKEN=*** pytest: E KeyError: 3
- Edit gone.js: Error: no such file
`);
  });

  it.each([
    ['small', ''],
    ['large', text(source(400).map((_, at) => `test_case${at} (app.tests.Cart) ... ok`))],
  ])("takes a %s run's result from its outcome, not from its last line", async (_, tests) => {
    const outcome = `${'-'.repeat(70)}\nRan 12 tests in 0.310s\n\nOK\nDestroying test database for alias 'default'...\n`;
    await ask([run('python manage.py test', 0, tests + outcome)]);
    expect((await ledger()).tests).toMatchObject([{ status: 'passed', summary: 'Ran 12 tests in 0.310s; OK' }]);
  });

  it('follows tasks that change one at a time', async () => {
    await ask([
      tool('other', 'TaskCreate', { subject: 'First' }, 'Task #1 created'),
      tool('other', 'TaskCreate', { subject: 'Second' }, 'Task #2 created'),
      tool('other', 'TaskUpdate', { taskId: '1', status: 'completed' }),
      tool('other', 'TaskUpdate', { taskId: '2', status: 'in_progress' }),
    ]);
    expect((await ledger()).next_actions).toEqual(['Second']);
  });

  it('is bounded, and stays short', async () => {
    await ask(Array.from({ length: 100 }, (_, at) => tool('read', 'Read', { file_path: `${at}`.padEnd(900, 'x') })));
    const { files } = await ledger();
    expect(files).toHaveLength(64);
    expect(files.at(-1).path).toBe('99'.padEnd(768, 'x'));
    expect((await box.rclm(['ledger'])).stdout.length).toBeLessThan(2500);
  });

  it("is the calling session's, and never another project's", async () => {
    await ask(
      ['claude:one', 'claude:one:sub', 'claude:two'].map((session) =>
        tool('other', 'TodoWrite', { todos: [session] }, 'ok', session),
      ),
    );
    expect((await ledger([], { CLAUDE_CODE_SESSION_ID: 'one' })).next_actions).toEqual(['claude:one']);
    expect((await ledger(['--session', 'sub'])).next_actions).toEqual(['claude:one:sub']);
    expect((await box.rclm(['ledger'], { cwd: box.tmp })).stdout).toBe('The ledger is empty.\n');
    expect((await box.rclm(['ledger', '--session', 'nobody'])).stderr).toContain('"nobody"');
  });

  it('reads as empty when it is damaged', async () => {
    await ask([run('cat notes.md', 0, 'x')]);
    for (const path of stateFiles(/ledger.\w+.\d+$/)) writeFileSync(path, '[null]\n{');
    expect((await box.rclm(['ledger'])).stdout).toBe('The ledger is empty.\n');
  });
});

it('teaches the bypass beside a failed result that the host does not let rclm replace', async () => {
  const payload = JSON.stringify({
    hook_event_name: 'PostToolUseFailure',
    session_id: 's',
    cwd: box.cwd,
    tool_name: 'Bash',
    tool_input: { command: 'make' },
    error: `Exit code 2\n${FILE}[rclm shortened this; all of it: rclm recall 0123456789ab]`,
  });
  const env = { CLAUDE_CODE_SHELL_PREFIX: join(box.env.HOME, '.local/share/rclm/rclm-shell') };
  const replies = [];
  for (let call = 0; call < 3; call++)
    replies.push((await box.rclm(['hook', 'claude'], { input: payload, env })).stdout);
  expect(replies.map((reply) => reply.includes('RCLM_MODE=off'))).toEqual([false, true, false]);
});

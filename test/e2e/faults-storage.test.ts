// rclm stores only what it must, finds all of it again, and does nothing on settings that it cannot read.
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { seq } from '../support/repository.js';
import { createSandbox, recallId } from '../support/sandbox.js';

const filesHolding = async (box, text) =>
  (await box.exec(['grep', '-rls', '-D', 'skip', text, box.home, box.tmp])).stdout;
const ageAll = (box, days) =>
  box.exec([
    'find',
    box.state,
    '-exec',
    'touch',
    '-d',
    new Date(Date.now() - days * 86_400_000).toISOString(),
    '{}',
    '+',
  ]);

it('keeps a token that is a plain argument out of the log and off the disk', async () => {
  const box = createSandbox();
  await box.rclm(['reduce', '-c', 'vault login CANARY', '--exit', '0'], { input: seq(9000) });
  expect((await box.rclm(['log'])).stdout).toContain('vault login ***');
  expect(await filesHolding(box, 'CANARY')).toBe('');
});

it.each(['cat .env', 'cat notes.txt', 'vault kv get app'])('stores none of the text of %s', async (command) => {
  const box = createSandbox();
  box.write(join(box.config, 'settings.yaml'), 'leaveAlone: [vault]\n');
  const stdout = seq(30).replaceAll('\n', '_SECRET=CANARY0123456789abcdef\n');
  const event = { session_id: 's', cwd: box.cwd, hook_event_name: 'PostToolUse', tool_name: 'Bash' };
  const input = JSON.stringify({ ...event, tool_input: { command }, tool_response: { stdout } });
  await box.rclm(['hook', 'claude'], { input });
  expect(JSON.parse((await box.rclm(['stats', '--json'])).stdout).total.calls).toBe(1);
  expect(await filesHolding(box, 'CANARY')).toBe('');
});

describe("output that was archived under a sandbox's own temp folder", () => {
  async function sandboxed() {
    const box = createSandbox();
    const TMPDIR = join(box.tmp, 'sandbox-1000');
    mkdirSync(TMPDIR);
    // A file in the way denies the state folder, to root too.
    box.write(join(box.home, '.local/state'), '');
    return { box, id: recallId((await box.run('seq 9000; echo CANARY', { env: { TMPDIR } })).stdout) };
  }

  it('is found from the terminal by recall, the log and the statistics', async () => {
    const { box, id } = await sandboxed();
    expect((await box.rclm(['recall', id])).stdout).toBe(`${seq(9000)}CANARY\n`);
    expect((await box.rclm(['log'])).stdout).toContain(id);
    expect(JSON.parse((await box.rclm(['stats', '--json'])).stdout).total.shaped).toBe(1);
  });

  it('is purged', async () => {
    const { box } = await sandboxed();
    expect((await box.rclm(['purge'])).stdout).toMatch(/Removed .*sandbox-1000.*: raw output, statistics/);
    expect(await filesHolding(box, 'CANARY')).toBe('');
  });

  it.each(['RCLM_HOME', 'HOME', 'XDG_STATE_HOME'])('survives a purge with another %s', async (name) => {
    const { box, id } = await sandboxed();
    await box.rclm(['purge'], { env: { [name]: box.bin } });
    expect((await box.rclm(['recall', id])).status).toBe(0);
  });
});

it('leaves the output of a process with no home alone when RCLM_HOME is purged', async () => {
  const box = createSandbox();
  const env = { HOME: '/dev/null' };
  const id = recallId((await box.run('seq 9000', { env })).stdout);
  await box.rclm(['purge'], { env: { RCLM_HOME: join(box.root, 'other') } });
  expect((await box.rclm(['recall', id], { env })).status).toBe(0);
});

it('removes all old state on the next command, whatever that command is', async () => {
  const box = createSandbox();
  await box.rclm(['run', '--session', 's', '--', 'seq', '9000']);
  await ageAll(box, 30);
  await box.run('seq 3');
  const { stdout } = await box.exec(['find', box.state, '-type', 'f', '-mtime', '+7']);
  expect(stdout.split('\n').filter((path) => path && !path.includes('/stats/'))).toEqual([]);
});

describe('settings that cannot be read', () => {
  const write = (box, text) => box.write(join(box.config, 'settings.yaml'), text);

  it.each([
    ['a value out of range', (box) => write(box, 'leaveAlone: [seq]\nbudgets:\n  failure: 100\n')],
    ['a mistyped key', (box) => write(box, 'leavealone: [seq]\n')],
    ['bad syntax', (box) => write(box, 'leaveAlone: [seq\n')],
    ['a mistyped mode', (box) => box.write(join(box.config, 'mode'), 'of\n')],
    [
      'a link to nothing',
      (box) => mkdirSync(box.config, { recursive: true }) && symlinkSync('gone', join(box.config, 'settings.yaml')),
    ],
  ])('change nothing and archive nothing, and the user is told: %s', async (_, spoil) => {
    const box = createSandbox();
    spoil(box);
    expect((await box.run('seq 9000')).stdout).toBe(seq(9000));
    expect(existsSync(join(box.state, 'archive-v1'))).toBe(false);
    expect(await box.rclm(['mode'])).toMatchObject({ stdout: 'off\n', stderr: expect.stringContaining(box.config) });
  });

  it("are named once to the agent's host, and never in a program's bytes", async () => {
    const box = createSandbox();
    write(box, 'mode: of\n');
    await box.bash('rclm run -- seq 3 2>&1 | cat > copy');
    expect(box.read('copy')).toBe(seq(3));
    expect(await box.run('seq 3')).toMatchObject({
      stdout: seq(3),
      stderr: expect.stringContaining('settings.yaml:1'),
    });
    expect((await box.run('seq 3')).stderr).toBe('');
  });

  it('delete nothing', async () => {
    const box = createSandbox();
    write(box, 'archive:\n  maxDays: 90\n');
    const id = recallId((await box.run('seq 9000')).stdout);
    await ageAll(box, 20);
    write(box, 'archive:\n  maxDays: 90\ndisabled: [json-sample]\n');
    expect(await box.rclm(['recall', id])).toMatchObject({
      stdout: seq(9000),
      stderr: expect.stringContaining('settings.yaml:3'),
    });
  });
});

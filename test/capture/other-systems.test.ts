// The paths for systems that the tests may not be running on.
import { spawn } from 'node:child_process';
import { cpSync, fstatSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { isAgentHost } from '../../src/capture/agent-host.js';
import { readerOf } from '../../src/capture/reader.js';
import { runCommand } from '../../src/capture/run.js';
import { descendantsOf } from '../../src/processes.js';
import { hasProgram } from '../support/programs.js';
import { seq } from '../support/repository.js';
import { createSandbox, RCLM, until } from '../support/sandbox.js';

vi.mock('node:fs', async (original) => {
  const fs = await original();
  return {
    ...fs,
    existsSync: (path) => !path.startsWith('/proc') && fs.existsSync(path),
    fstatSync: vi.fn(fs.fstatSync),
  };
});
afterEach(() => vi.mocked(fstatSync).mockReset());

describe('without /proc', () => {
  it.each([
    ['isSocket', 'host'],
    ['isFIFO', 'program'],
    ['isFile', 'program'],
  ])('takes a descriptor that %s to be read by a %s', (kind, reader) => {
    const kinds = ['isSocket', 'isFIFO', 'isFile', 'isCharacterDevice'].map((name) => [name, () => name === kind]);
    vi.mocked(fstatSync).mockReturnValue(Object.fromEntries(kinds));
    expect(readerOf(1, { CLAUDECODE: '1' })).toBe(reader);
  });

  it("tells an agent's host from a program that inherited its variable", async () => {
    const env = { PATH: process.env.PATH, GEMINI_CLI: '1' };
    const programs = [{ PATH: env.PATH }, env].map((own) => spawn('sleep', ['20'], { env: own }));
    const answers = programs.map(({ pid }) => isAgentHost(pid, env));
    for (const program of programs) program.kill();
    expect(answers).toEqual([true, false]);
  });

  it('finds descendants with ps', async () => {
    const child = spawn('sh', ['-c', 'sh -c "sleep 20; true"; true'], { stdio: 'ignore', detached: true });
    await until(() => descendantsOf(child.pid).length === 2);
    expect(descendantsOf(child.pid)).not.toContain(child.pid);
    process.kill(-child.pid);
  });
});

it.skipIf(!hasProgram('bun'))('reduces a long output under Bun', async () => {
  const { stdout } = await createSandbox().exec(['bun', RCLM, 'run', '--reduce', '--', 'seq', '30000']);
  expect(stdout).toContain(' recall ');
});

describe('a node-pty whose helper has no run bit', () => {
  /** A copy of rclm beside a stand-in for node-pty, which fails as the real one does. */
  function withStandIn() {
    const box = createSandbox();
    cpSync(dirname(RCLM), join(box.cwd, 'dist'), { recursive: true });
    const helper = box.write(`node_modules/node-pty/prebuilds/${process.platform}-${process.arch}/spawn-helper`, '');
    box.write('node_modules/node-pty/package.json', '{}');
    box.write('node_modules/node-pty/index.js', "exports.spawn = () => { throw new Error('posix_spawnp failed.'); };");
    return { helper, run: () => box.exec(['node', 'dist/rclm.js', 'run', '--pty', '-c', 'echo ran; exit 3']) };
  }

  it('gets the bit, and the command runs even if no terminal can be made', async () => {
    const { helper, run } = withStandIn();
    expect(await run()).toMatchObject({ status: 3, stdout: 'ran\n', stderr: expect.stringContaining('node-pty') });
    expect(statSync(helper).mode & 0o111).toBe(0o111);
  });
});

describe('without FIFOs', () => {
  it('passes output and status through on Windows', async () => {
    const box = createSandbox();
    const preload = box.write('windows.cjs', "Object.defineProperty(process, 'platform', { value: 'win32' });");
    const result = await box.exec(['node', '-r', preload, RCLM, 'run', '--', 'sh', '-c', 'seq 9000; exit 3']);
    expect(result).toMatchObject({ stdout: seq(9000), stderr: '', status: 3 });
  });

  it('still collects all of the output for a library call', async () => {
    const chunks = [];
    const env = { PATH: process.env.PATH, HOME: '/dev/null', TMPDIR: '/dev/null' };
    const { status } = await runCommand({ command: 'seq 9000; exit 3', env, collect: (bytes) => chunks.push(bytes) });
    expect([status, Buffer.concat(chunks).toString()]).toEqual([3, seq(9000)]);
  });
});

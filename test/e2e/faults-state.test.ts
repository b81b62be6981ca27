// The ways in which stored output leaks, goes missing or gets mixed up.
import { mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { seq } from '../support/repository.js';
import { createSandbox, recallId } from '../support/sandbox.js';

describe('secrets in archives, logs and statistics', () => {
  it('keeps state owner-only and free of assigned values, and purges all of it', async () => {
    const box = createSandbox();
    await box.bash("umask 0; rclm run -c 'PW=canary1 seq 9000'; rclm run -- env PW=canary1 seq 9001; rclm mode on");
    const paths = readdirSync(box.home, { recursive: true }).map((name) => join(box.home, name));
    expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
    expect((await box.bash('grep -rl canary1 ~ "$TMPDIR"')).stdout).toBe('');
    expect((await box.rclm(['log'])).stdout).toMatch(/env PW=\*\*\* seq \*\*\*\n.*PW=\*\*\* seq \*\*\*\n/);

    await box.run('seq 9002', { env: { HOME: '/dev/null' } });
    await box.rclm(['purge']);
    expect((await box.bash('find ~ "$TMPDIR" -type f')).stdout).toBe(`${join(box.config, 'mode')}\n`);
  });

  it("masks a program's arguments whatever characters they hold", async () => {
    const box = createSandbox();
    const words = ['--password=a!canary', "A=it's canary", 'B=$canary', 'https://example.com/?a=canary'];
    await box.rclm(['run', '--', 'sh', '-c', 'seq 9000', ...words]);
    const { stdout } = await box.rclm(['log']);
    expect(stdout).toContain("sh -c 'seq ***' --password=***");
    expect(stdout).not.toContain('canary');
  });

  it.each([{ XDG_STATE_HOME: 'state' }, { RCLM_HOME: '~/rclm' }])('keeps state out of the project: %j', async (env) => {
    const box = createSandbox();
    const { stdout } = await box.run('seq 9000', { env });
    expect(readdirSync(box.cwd)).toEqual([]);
    expect((await box.rclm(['recall', recallId(stdout)], { env, cwd: box.tmp })).stdout).toBe(seq(9000));
  });
});

describe('state that is unwritable or shared', () => {
  it('falls back to the temp folder, where any later recall looks', async () => {
    const box = createSandbox();
    const { stdout, status } = await box.run('seq 9000', { env: { HOME: '/dev/null' } });
    expect(status).toBe(0);
    expect((await box.rclm(['recall', recallId(stdout)])).stdout).toBe(seq(9000));
  });

  it('leaves nothing out with nowhere to store it', async () => {
    const result = await createSandbox().run('seq 9000; exit 3', { env: { HOME: '/dev/null', TMPDIR: '/dev/null' } });
    expect(result).toMatchObject({ stdout: seq(9000), stderr: expect.not.stringContaining('rclm'), status: 3 });
  });

  it('does not write through a link in the temp folder', async () => {
    const box = createSandbox();
    mkdirSync(join(box.root, 'elsewhere'));
    symlinkSync(join(box.root, 'elsewhere'), join(box.tmp, `rclm-${process.getuid()}`));
    expect((await box.run('seq 9000', { env: { HOME: '/dev/null' } })).stdout).toBe(seq(9000));
    expect(readdirSync(join(box.root, 'elsewhere'))).toEqual([]);
  });

  it('leaves nothing out, and no partial file, when a write fails', async () => {
    const box = createSandbox();
    const result = await box.bash("ulimit -f 8; rclm run -c 'seq 9000; exit 3'");
    expect(result).toMatchObject({ stdout: seq(9000), stderr: '', status: 3 });
    expect(readdirSync(join(box.state, 'archive-v1')).filter((name) => /^[0-9a-f]{12}|tmp$/.test(name))).toEqual([]);
  });

  it('gives each of 20 runs at once its own output, while they prune', async () => {
    const box = createSandbox();
    await Promise.all([1, 2, 3].map((first) => box.run(`seq ${first} 9000`)));
    await box.exec(['find', box.state, '-type', 'f', '-exec', 'touch', '-t', '202001010000', '{}', '+']);
    const firsts = Array.from({ length: 20 }, (_, at) => at + 2);
    const runs = await Promise.all(firsts.map((first) => box.run(`seq ${first} 9000`)));
    for (const [at, { stdout }] of runs.entries())
      expect((await box.rclm(['recall', recallId(stdout)])).stdout).toBe(seq(9000, firsts[at]));
    expect(readdirSync(join(box.state, 'archive-v1')).filter((name) => name.length === 64)).toHaveLength(20);
  });
});

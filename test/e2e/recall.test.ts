import { createHash } from 'node:crypto';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createRepository, seq } from '../support/repository.js';
import { createSandbox, RCLM, recallId } from '../support/sandbox.js';

const DIGEST = createHash('sha256').update(seq(9000)).digest('hex');

async function archived() {
  const box = await createRepository();
  const { stdout } = await box.run('seq 9000');
  return { box, shown: stdout, recall: (...flags) => box.rclm(['recall', recallId(stdout), ...flags]) };
}

describe('rclm recall', () => {
  it('takes every form of id', async () => {
    const { box } = await archived();
    const handle = `rclm://artifact/sha256/${DIGEST}`;
    for (const words of [
      ['recall', 'last'],
      ['recall', DIGEST.toUpperCase()],
      ['recall', handle],
      ['recall-result', 's', handle],
    ])
      expect((await box.rclm(words)).stdout).toBe(seq(9000));
  });

  it('gives lines, characters and matches', async () => {
    const { recall } = await archived();
    expect((await recall('--lines', '7')).stdout).toBe('7\n');
    expect((await recall('--lines', '8999-')).stdout).toBe('8999\n9000\n');
    expect((await recall('--start', '2', '--end', '5')).stdout).toBe('2\n3');
    expect((await recall('--grep', '^4.44$', '--lines', '4100-4300')).stdout).toBe('4144:4144\n4244:4244\n');
    expect(await recall('--grep', 'zebra')).toMatchObject({
      stdout: '',
      stderr: expect.stringContaining('no line matches'),
    });
  });

  it('gives just what was left out', async () => {
    const { shown, recall } = await archived();
    const numbers = [...shown.match(/^\d+$/gm), ...(await recall('--omitted')).stdout.match(/^\d+$/gm)];
    expect(`${numbers.sort((a, b) => a - b).join('\n')}\n`).toBe(seq(9000));
  });

  it('names what is wrong with a request', async () => {
    const { box, recall } = await archived();
    for (const [flags, message] of [
      [['--lines', '9-3'], '9-3'],
      [['--lines', 'x'], '--lines'],
      [['--lines', '9001-9002'], 'has 9000 lines'],
      [['--start', '-1'], '--start'],
      [['--grep', '('], '--grep'],
    ])
      expect(await recall(...flags)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
    expect((await box.rclm(['recall', '../mode'])).stderr).toContain('is not an id');
  });

  it('refuses a repeated selection rather than answer only the last, and takes an id after --', async () => {
    const box = createSandbox();
    await box.run('seq 9000');
    expect(await box.rclm(['recall', 'last', '--grep', '^1$', '--grep', '^2$'])).toMatchObject({
      status: 2,
      stderr: 'rclm: --grep can be given only once\n',
    });
    expect((await box.rclm(['recall', '--lines', '7', '--', 'last'])).stdout).toBe('7\n');
  });

  it('refuses a changed file, a link and an ambiguous id', async () => {
    const { box, recall } = await archived();
    const path = join(box.state, 'archive-v1', DIGEST);
    writeFileSync(path, 'other');
    expect(await recall()).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('digest') });
    rmSync(path);
    symlinkSync(box.write('copy', seq(9000)), path);
    expect(await recall()).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('link') });
    writeFileSync(join(box.state, 'archive-v1', DIGEST.slice(0, 12).padEnd(64, '0')), '');
    expect((await recall()).stderr).toContain('ambiguous');
  });

  it('is printed in a form that runs when rclm on the PATH is another program', async () => {
    const box = createSandbox();
    rmSync(join(box.bin, 'rclm'));
    box.fake('rclm', 'echo impostor');
    const { stdout } = await box.exec(['node', RCLM, 'run', '--', 'seq', '9000']);
    expect((await box.bash(/all of it: (.*)\]/.exec(stdout)[1])).stdout).toBe(seq(9000));
  });
});

describe('a recall by an agent', () => {
  const env = { CLAUDECODE: '1' };

  it("teaches the host's own bypass on standard error", async () => {
    const { box } = await archived();
    const recall = (variables) => box.rclm(['recall', 'last'], { env: variables });
    expect(await recall(env)).toMatchObject({ stdout: seq(9000), stderr: expect.stringContaining('# RCLM_MODE=off') });
    expect((await recall({ CODEX_THREAD_ID: 't' })).stderr).toContain('true RCLM_MODE=off;');
  });

  it.each(['2>&1 | cat > copy', '&> copy'])('adds nothing to the bytes after %s', async (redirect) => {
    const { box } = await archived();
    await box.bash(`rclm recall last ${redirect}; true`, { env });
    expect(box.read('copy')).toBe(seq(9000));
  });

  it('is charged, unless it goes into a file', async () => {
    const { box } = await archived();
    await box.bash('rclm recall last > copy; rclm recall last > /dev/null; rclm recall last --lines 1-9', { env });
    expect(JSON.parse((await box.rclm(['stats', '--json'])).stdout).total).toMatchObject({
      recalls: 1,
      takenBackTokens: 18,
    });
  });
});

describe('rclm log', () => {
  it("lists this project's runs, newest first, as `last` means them", async () => {
    const { box, shown } = await archived();
    mkdirSync(join(box.cwd, 'sub'));
    await box.run('seq 2 9001', { cwd: join(box.cwd, 'sub') });
    await box.run('seq 9002', { cwd: box.home });
    const runs = JSON.parse((await box.rclm(['log', '--json'])).stdout);
    expect(runs.map(({ command }) => command)).toEqual(['seq 2 ***', 'seq ***']);
    expect(runs[1]).toMatchObject({ id: recallId(shown), rawBytes: seq(9000).length, shownBytes: shown.length });
    expect((await box.rclm(['recall', 'last'])).stdout).toBe(seq(9001, 2));
    expect((await box.rclm(['recall', 'last'], { cwd: box.tmp })).stderr).toContain('this project');
  });
});

describe('an output older than a week', () => {
  it('is gone from recall and from the log', async () => {
    const { box, recall } = await archived();
    await box.exec(['find', box.state, '-type', 'f', '-exec', 'touch', '-t', '202001010000', '{}', '+']);
    expect((await box.rclm(['log', '--json'])).stdout).toBe('[]\n');
    expect((await recall()).stderr).toContain('expired');
  });
});

describe('rclm purge', () => {
  it('removes one output with its log entry, and no other', async () => {
    const { box, shown, recall } = await archived();
    await box.run('seq 2 9001');
    await box.rclm(['purge', recallId(shown)]);
    expect((await recall()).status).toBe(1);
    expect((await box.rclm(['purge', ''])).status).toBe(2);
    expect(JSON.parse((await box.rclm(['log', '--json'])).stdout)).toMatchObject([{ command: 'seq 2 ***' }]);
  });

  it("keeps settings and hooks' files under RCLM_HOME", async () => {
    const box = createSandbox();
    const env = { RCLM_HOME: box.home };
    const kept = ['hooks/launcher', 'settings.yaml'].map((name) => box.write(join(box.home, name), ''));
    await box.run('seq 9000', { env });
    await box.rclm(['purge'], { env });
    expect((await box.bash('find ~ -type f | sort')).stdout).toBe(`${kept.join('\n')}\n`);
  });
});

describe('a reader that has left', () => {
  it.each(['recall last', 'log', 'explain -c ls'])('ends rclm %s quietly', async (command) => {
    const { box } = await archived();
    expect((await box.bash(`rclm ${command} | true`)).stderr).toBe('');
  });
});

describe('rclm mode', () => {
  it('switches the next command, unless RCLM_MODE overrides it', async () => {
    const box = createSandbox();
    expect((await box.rclm(['mode'])).stdout).toBe('on\n');
    for (const mode of ['lossless', 'observe', 'off']) {
      await box.rclm(['mode', mode]);
      expect((await box.rclm(['mode'])).stdout).toBe(`${mode}\n`);
      expect((await box.run('seq 9000')).stdout).toBe(seq(9000));
    }
    expect((await box.run('seq 9000', { env: { RCLM_MODE: 'on' } })).stdout).toContain(' recall ');
    expect((await box.rclm(['mode'], { env: { RCLM_MODE: 'on' } })).stderr).toContain('overrides');
    expect((await box.rclm(['mode', 'loud'])).status).toBe(2);
  });
});

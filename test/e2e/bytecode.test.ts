import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { createSandbox, ROOT } from '../support/sandbox.js';

function freshCopy() {
  const box = createSandbox();
  const dist = join(box.root, 'dist');
  cpSync(join(ROOT, 'dist'), dist, { recursive: true, filter: (path) => !/\/(?:bytecode|library)$/.test(path) });
  const folder = join(dist, 'commands/bytecode');
  return {
    box,
    dist,
    run: (line, options?) => box.exec(['node', join(dist, 'rclm.js'), 'run', '-c', line], options),
    saved: () => join(folder, readdirSync(folder)[0]),
  };
}

it('is written on first use, for this version of Node', async () => {
  const { run, saved } = freshCopy();
  await run('true');
  expect(saved()).toContain(`run.js.${process.version}-`);
});

it('is not used once it is damaged, and is written again', async () => {
  const { run, saved } = freshCopy();
  await run('true');
  for (const damage of [
    (bytes) => bytes.fill(0xa5, bytes.length >> 1, (bytes.length >> 1) + 9000),
    (bytes) => bytes.fill(0xa5, bytes.length - 9000),
    (bytes) => bytes.subarray(0, bytes.length - 1000),
    (bytes) => bytes.subarray(0, 0),
  ]) {
    const damaged = damage(readFileSync(saved()));
    writeFileSync(saved(), damaged);
    expect(await run('echo ran')).toMatchObject({ status: 0, stdout: 'ran\n' });
    expect(readFileSync(saved()).equals(damaged)).toBe(false);
  }
});

it('is not used for another source of the same length', async () => {
  const { box, dist, run } = freshCopy();
  const line = 'env | grep ^RCLM_A';
  await run(line);
  const bundle = join(dist, 'commands/run.js');
  box.write(bundle, box.read(bundle).replaceAll('RCLM_ACTIVE', 'RCLM_ACTIVX'));
  expect((await run(line)).stdout).toBe('RCLM_ACTIVX=1\n');
});

it("goes beside the launcher if the package's folder cannot take it, but never where a sandbox can write", async () => {
  const { box, dist, run } = freshCopy();
  for (const folder of ['.', 'commands', 'parts']) writeFileSync(join(dist, folder, 'bytecode'), '');
  mkdirSync(join(ROOT, '.build'), { recursive: true });
  const outside = mkdtempSync(join(ROOT, '.build/data-'));
  onTestFinished(() => rmSync(outside, { recursive: true }));
  const isWritten = async (XDG_DATA_HOME, cwd?) => {
    await run('true', { env: { XDG_DATA_HOME }, cwd });
    return existsSync(join(XDG_DATA_HOME, 'rclm/bytecode'));
  };
  expect([await isWritten(box.tmp), await isWritten(outside, outside)]).toEqual([false, false]);
  expect(await isWritten(outside)).toBe(!outside.startsWith('/tmp/'));
});

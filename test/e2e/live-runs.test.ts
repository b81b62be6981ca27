import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { seq } from '../support/repository.js';
import { createSandbox, ROOT, recallId } from '../support/sandbox.js';

describe('a command that runs for a while', () => {
  it('is shown in portions under one id, with line numbers from its start', async () => {
    const box = createSandbox();
    box.fake('serve', 'seq 9000; printf 90; read; echo 01; seq 9002 18000');
    const { child, waitFor, result } = box.start(['rclm', 'run', '--', 'serve']);
    const id = recallId(await waitFor(/\]\n90$/));
    expect((await box.rclm(['recall', id])).stdout).toBe(`${seq(9000)}90`);
    child.stdin.end('\n');
    const { stdout } = await result;

    expect(recallId(stdout)).toBe(id);
    expect((await box.rclm(['recall', id])).stdout).toBe(seq(18_000));
    const expanded = stdout
      .replace(/^\[.* omitted: (?:lines )?(\d+)-(\d+)\]\n/gm, (_, first, last) => seq(Number(last), Number(first)))
      .replace(/^\[rclm.*\n/gm, '');
    expect(expanded === seq(18_000)).toBe(true);
    const omitted = (await box.rclm(['recall', id, '--omitted'])).stdout;
    expect(omitted.match(/^\d+$/gm).length + stdout.match(/^\d+$/gm).length).toBe(18_000);
    expect(JSON.parse((await box.rclm(['log', '--json'])).stdout)).toHaveLength(1);
  });

  it('is held if it is known to finish, can be recalled meanwhile, and is reduced as a recording is', async () => {
    const box = createSandbox();
    const output = readFileSync(join(ROOT, 'fixtures/pytest/fail-verbose/output.txt'), 'utf8');
    box.write('output', output);
    box.fake('pytest', 'head -n 50 output; sleep 3; sed -n 51,100p output; read; tail -n +101 output; exit 1');
    const { child, waitFor, result } = box.start(['rclm', 'run', '--', 'pytest', '-v']);
    const note = await waitFor(/\n/);
    expect(note).toMatch(/^\[[^\n]*so far: rclm recall \w+\]\n$/);
    expect((await box.rclm(['recall', recallId(note)])).stdout).toBe(`${output.split('\n', 100).join('\n')}\n`);
    child.stdin.end('\n');
    const { stdout } = await result;

    const recorded = await box.rclm(['reduce', '-c', 'pytest -v', '--exit', '1'], { input: output });
    expect(stdout.replace(recallId(stdout), '')).toBe(recorded.stdout.replace(recallId(recorded.stdout), ''));
    expect((await box.rclm(['recall', recallId(note)])).stdout).toBe(output);
  });

  it('refers a second read back to the first, given a session', async () => {
    const box = createSandbox();
    const text = seq(300).replaceAll('\n', ' is a line of some source file\n');
    box.write('a.txt', text);
    const read = async () => (await box.rclm(['run', '--reduce', '--session', 's', '--', 'cat', 'a.txt'])).stdout;
    expect(await read()).toBe(text);
    expect((await read()).length).toBeLessThan(text.length / 4);
  });

  it("fits the host's cap for its status, over both streams", async () => {
    const box = createSandbox();
    const run = (status) =>
      box.rclm(['run', '--reduce', '--cap', '9000,3000', '-c', `seq 9000; seq 9000 >&2; exit ${status}`]);
    const [passed, failed] = (await Promise.all([run(0), run(1)])).map(
      ({ stdout, stderr }) => (stdout + stderr).length,
    );
    expect(failed).toBeLessThanOrEqual(3000);
    expect(passed).toBeGreaterThan(3000);
    expect(passed).toBeLessThanOrEqual(9000);
  });
});

import { expect, test, vi } from 'vitest';
import { runReader } from '../../src/readers/runs/reader.js';
import { shorten } from '../../src/shorten.js';
import { liveSurroundings } from '../../src/surroundings.js';
import { lines, word } from '../reduce/support.js';
import { createSandbox } from '../support/sandbox.js';

const RUN = `${lines(100, (at) => `ok ${at + 1} saves ${word(at)}`)}not ok 101 loads\n# the file is empty\n`;

test('reduce --why and explain ID give each block with its kind, tier, form and reason', async () => {
  const box = createSandbox();
  const reduce = ['rclm', 'reduce', '-c', 'bats test', '--exit', '1'];
  const why = (await box.exec([...reduce, '--why'], { input: RUN })).stdout;
  expect(why).toMatch(/^1-100 +run +routine +routine +left out +it says only that work went as usual$/m);
  expect(why).toMatch(/^101-102 +run +failed test +may +full +it is a distinct cause of failure$/m);

  const [, id] = /recall (\w+)\]/.exec((await box.exec(reduce, { input: RUN })).stdout);
  expect((await box.exec(['rclm', 'explain', id])).stdout).toBe(why);
  expect(JSON.parse((await box.exec(['rclm', 'explain', 'last', '--json'])).stdout).blocks).toHaveLength(2);
  expect(await box.exec(['rclm', 'explain'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('id or a shell line'),
  });
});

test('a reader that throws leaves its output whole, and doctor reports it without quoting the output', async () => {
  const box = createSandbox();
  vi.spyOn(runReader, 'read').mockImplementationOnce(() => {
    throw new TypeError('the file is empty');
  });
  const { shown } = shorten(
    { kind: 'shell', command: 'bats test', exit: 1 },
    Buffer.from(RUN),
    liveSurroundings({ env: box.env }),
  );
  expect(shown.toString()).toBe(RUN);
  const { status, stdout } = await box.exec(['rclm', 'doctor']);
  expect(status).toBe(1);
  expect(stdout).toMatch(/PROBLEM +Readers: the run reader threw a TypeError/);
  expect(stdout).not.toContain('the file is empty');
});

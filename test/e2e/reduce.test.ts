import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createSandbox, ROOT, recallId } from '../support/sandbox.js';

const output = readFileSync(join(ROOT, 'fixtures/pytest/fail-verbose/output.txt'), 'utf8');

test('reduce shortens recorded output, and each gap recalls exactly what is missing', async () => {
  const box = createSandbox();
  const { stdout } = await box.rclm(['reduce', '-c', 'pytest -v', '--exit', '1'], { input: output });
  expect(stdout).toContain('assert 41 == 42');
  const [, count, first, last] = /\[(\d+) passing tests .*omitted: lines (\d+)-(\d+)\]/.exec(stdout);
  const recalled = await box.rclm(['recall', recallId(stdout), '--lines', `${first}-${last}`]);
  expect(recalled.stdout).toBe(
    `${output
      .split('\n')
      .slice(first - 1, Number(last))
      .join('\n')}\n`,
  );
  expect(recalled.stdout.match(/ (?:PASSED|XFAIL) /g)).toHaveLength(Number(count));
});

test('reduce --jsonl names a bad line and goes on', async () => {
  const good = JSON.stringify({ kind: 'shell', command: 'pytest -v', output, exit: 1 });
  const input = `\uFEFF${good}\r\n{oops\n{"kind":"shell","command":"ls"}\n{"kind":"compaction"}\n${good}\n`;
  const { stdout, status } = await createSandbox().rclm(['reduce', '--jsonl'], { input });
  const replies = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(replies[0].output.length).toBeLessThan(output.length / 4);
  expect(replies.slice(1)).toEqual([
    { error: expect.stringMatching(/^line 2: /) },
    { error: expect.stringMatching(/^line 3: "output"/) },
    {},
    replies[0],
  ]);
  expect(status).toBe(0);
});

test.each([
  [['reduce'], "-c 'LINE'"],
  [['reduce', '-c', 'ls', '--exit', 'x'], '--exit'],
  [['explain'], "-c 'LINE'"],
])('%j names what is wrong', async (args, named) => {
  expect(await createSandbox().rclm(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(named) });
});

test('explain gives the plan and runs nothing', async () => {
  const box = createSandbox();
  const line = 'touch made; uv run pytest | tail';
  expect((await box.rclm(['explain', '-c', line])).stdout).toMatch(/failure budget.*pytest: a test run/s);
  expect(JSON.parse((await box.rclm(['explain', '--json', '-c', line])).stdout)).toMatchObject({
    strength: 'select',
    family: 'pytest',
  });
  expect((await box.bash('ls')).stdout).toBe('');
});

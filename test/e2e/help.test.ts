import { expect, it } from 'vitest';
import { COMMANDS } from '../../src/commands/table/index.js';
import { createSandbox } from '../support/sandbox.js';

it.each([[[]], [['--help']], [['-h']]])('rclm %j lists each command once, the five usual ones first', async (args) => {
  const { stdout, status } = await createSandbox().rclm(args);
  const listed = [...stdout.matchAll(/^ {2}(\S+) /gm)].map(([, name]) => name);
  expect([status, listed.slice(0, 5)]).toEqual([0, ['install', 'replay', 'stats', 'run', 'recall']]);
  expect(listed.sort()).toEqual(COMMANDS.flatMap(({ name, hidden }) => (hidden ? [] : name)).sort());
});

it("shows a command's own options", async () => {
  expect((await createSandbox().rclm(['recall', '--help'])).stdout).toMatch(/rclm recall <id>.*--lines/s);
});

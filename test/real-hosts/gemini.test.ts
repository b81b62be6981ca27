// Where Gemini CLI could not read a replacement, the model must still get the result.
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { DRIVERS } from './drivers.js';
import { openStage } from './stage.js';

const { argv, shell } = DRIVERS.gemini;
let stage: ReturnType<typeof openStage>;
const resultUnder = (argv) => stage.converse([{ name: 'run', ...shell('pytest 2') }], { argv }).results.run;

beforeAll(() => {
  stage = openStage(DRIVERS.gemini);
  stage.sh(`${stage.rclm} install gemini`);
});
afterAll(() => stage.remove());

it('keeps the result under a --policy that denies read_file', () => {
  const policy = join(stage.home, 'strict.toml');
  stage.write(policy, '[[rule]]\ntoolName = "read_file"\ndecision = "deny"\npriority = 900\n');
  expect(resultUnder([...argv, '--policy', policy])).toContain('2 failed, 300 passed');
});

it('keeps the result when started in a home folder that ignores .gemini', () => {
  stage.write(join(stage.home, '.geminiignore'), '.gemini/\n');
  expect(resultUnder(['sh', '-c', 'cd && exec "$@"', 'sh', ...argv])).toContain('2 failed, 300 passed');
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createSandbox } from '../../support/sandbox.js';

const CONFIG = '# mine\r\nmodel = "m"\r\n';
const HOOKS = '{ "hooks": { "Stop": [] } }\n';

function withCodex(config = CONFIG) {
  const box = createSandbox();
  const paths = ['config.toml', 'hooks.json'].map((name) => join(box.home, '.codex', name));
  box.write(paths[0], config);
  box.write(paths[1], HOOKS);
  const install = (...words) => box.rclm(['install', 'codex', ...words]);
  return { box, install, files: () => paths.map((path) => readFileSync(path, 'utf8')) };
}

it('has one route at a time, and gives both files back', async () => {
  const { box, install, files } = withCodex();
  await install('--rewrite');
  expect(files()).toEqual([CONFIG, expect.stringContaining('hook codex')]);
  await install();
  expect(files()).toEqual([expect.stringContaining('BASH_ENV'), HOOKS]);
  await install('--rewrite');
  expect(files()[0]).toBe(CONFIG);
  await install();
  await box.rclm(['uninstall', 'codex']);
  expect(files()).toEqual([CONFIG, HOOKS]);
});

it('changes nothing when config.toml is broken, and names the line', async () => {
  const { install, files } = withCodex('model = "m"\nmodel = "n"\n');
  expect((await install()).stderr).toMatch(/config.toml: line 2 is not valid TOML.*Nothing was changed/);
  expect(files()).toEqual(['model = "m"\nmodel = "n"\n', HOOKS]);
});

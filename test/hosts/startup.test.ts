import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { launcherPath } from '../../src/hosts/setup/launcher.js';
import { startupFiles, startupVariables } from '../../src/hosts/startup/files.js';
import { hasProgram } from '../support/programs.js';

const root = mkdtempSync(join(tmpdir(), 'rclm-startup-'));
afterAll(() => rmSync(root, { recursive: true }));

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode: 0o755 });
}

/** The launcher is a stand-in that says that it was reached. */
function install(own = {}) {
  const env = { HOME: mkdtempSync(join(root, "it's $a home ")), PATH: process.env.PATH };
  const startup = { host: 'agent', isAgentCommand: '[ -n "${CALL-}" ]', isOuterShell: '[[ $rclm_line = :* ]]', own };
  for (const { path, content } of startupFiles(startup, env)) write(path, content);
  write(launcherPath(env), '#!/bin/sh\necho "routed $2"; shift 2; exec "$@"\n');
  const run = (argv, more = {}) => {
    const options = { env: { ...env, ...startupVariables('agent', env), CALL: '1', SHLVL: '1', ...more } };
    const { stdout, stderr } = spawnSync(argv[0], argv.slice(1), options);
    return `${stdout}${stderr}`;
  };
  return { env, run };
}

describe.each(['bash', 'zsh'].filter(hasProgram))('%s', (shell) => {
  const ownFile = (folder) => (shell === 'bash' ? { BASH_ENV: `${folder}/.zshenv` } : { ZDOTDIR: folder });
  const SHOW = 'env | grep -E "^(BASH_ENV|ZDOTDIR|RCLM_|rclm_)"; echo "[${rclm_line-}]"';

  it('hands over the line once, and leaves no trace in the environment', () => {
    const { run } = install();
    expect(run([shell, '-c', `bash -c 'echo inner'; ${shell} -c 'echo inner'; ${SHOW}`])).toBe(
      'routed agent\ninner\ninner\n[]\n',
    );
  });

  it('leaves alone another caller, a script, and a shell with options or arguments', () => {
    const { run, env } = install();
    write(join(env.HOME, 'script'), `${shell} -c 'echo a'`);
    expect(run([shell, '-c', SHOW], { CALL: '' })).toBe('[]\n');
    expect(run([shell, join(env.HOME, 'script')])).toBe('a\n');
    expect(run([shell, '-euc', 'echo a; false; echo b'])).toBe('a\n');
    expect(run([shell, '-c', 'echo $0 $1', 'a', 'b'])).toBe('a b\n');
    expect(run([shell, '-c', 'for word; do echo $word; done', 'a', 'b'])).toBe('b\n');
  });

  it("waits for the shell inside the host's own", () => {
    expect(install().run([shell, '-c', `: ; echo outer; exec ${shell} -c '${SHOW}'`])).toBe(
      'outer\nrouted agent\n[]\n',
    );
  });

  it("reads the user's own file once in each shell", () => {
    write(join(root, 'own/.zshenv'), 'echo own; mine() { echo mine; }');
    const own = ownFile(join(root, 'own'));
    const { run } = install(own);
    expect(run([shell, '-c', `mine; ${shell} -c mine`])).toBe('routed agent\nown\nmine\nown\nmine\n');
    expect(run([shell, '-c', `: ; exec ${shell} -c mine`])).toBe('own\nrouted agent\nown\nmine\n');
    expect(run([shell, '-c', 'mine'], { CALL: '' })).toBe('own\nmine\n');
    const [[name, value]] = Object.entries(own);
    expect(install().run([shell, '-c', 'mine'], { [`RCLM_OWN_${name}`]: value })).toBe('routed agent\nown\nmine\n');
  });

  it("keeps a login shell's functions, and reads its profile once", () => {
    const { run, env } = install();
    for (const name of ['.bash_profile', '.zprofile'])
      write(join(env.HOME, name), 'echo profile; mine() { echo mine; }');
    expect(run([shell, '-lc', 'mine']).replace('routed agent\n', '')).toBe('profile\nmine\n');
    expect(run([shell, '-lc', 'echo a']).split('\n').sort()).toEqual(['', 'a', 'profile', 'routed agent']);
  });

  it('runs the command when the launcher is gone', () => {
    const { run, env } = install();
    rmSync(launcherPath(env));
    expect(run([shell, '-c', 'echo a'])).toBe('a\n');
  });
});

it('leaves alone a bash that inherits options, which the launcher would lose', () => {
  const { run } = install();
  expect(run(['bash', '-c', 'echo a'], { BASHOPTS: 'nullglob' })).toBe('a\n');
  expect(run(['bash', '-c', 'echo a'], { SHELLOPTS: 'pipefail' })).toBe('a\n');
});

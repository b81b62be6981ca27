// A scratch home and project in which one host runs, with no network but loopback.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { HOST_PROGRAMS, installPackages } from './download.js';
import { PORT, PROMPT, SUB_PROMPT } from './drivers.js';

const here = (name) => new URL(name, import.meta.url).pathname;

/** Whatever the host leaves running ends with the namespace. */
const OWN_PROCESSES = ['--pid', '--fork', '--kill-child', '--mount-proc'];

export function openStage(driver) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'rclm-host-')));
  const [home, project, copy] = ['home', 'project', 'package'].map((name) => join(root, name));
  const write = (path, content, mode = 0o644) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content, null, 2), { mode });
  };
  for (const [path, content] of Object.entries(driver.files)) write(join(home, path), content);
  write(join(root, 'bin/pytest'), `#!/bin/sh\nexec node ${here('pytest.mjs')} "$@"\n`, 0o755);
  write(join(project, 'inner/keep'), '');
  mkdirSync(join(root, 'tmp'));
  // A copy, so that a test can take it away. It is not on the agent's PATH.
  cpSync(here('../../dist'), join(copy, 'dist'), { recursive: true });
  symlinkSync(here('../../node_modules'), join(copy, 'node_modules'));

  const ownPrograms = driver.packages ? `${installPackages(driver.packages, driver.host)}:` : '';
  const PATH = `${root}/bin:${ownPrograms}${HOST_PROGRAMS}:/usr/sbin:/usr/bin:/sbin:/bin`;
  const env = { HOME: home, TMPDIR: join(root, 'tmp'), PATH, SHELL: '/bin/bash', ...driver.env };
  const options = { cwd: project, env, encoding: 'utf8', maxBuffer: 2 ** 28 };
  // Codex starts a login shell, whose system profile may reset the PATH.
  write(join(home, '.bash_profile'), `export PATH=${PATH}\n`);
  execFileSync('git', ['init', '-q'], options);

  return {
    home,
    project,
    copy,
    write,
    rclm: `${process.execPath} ${copy}/dist/rclm.js`,
    sh: (line) => execFileSync('sh', ['-c', line], options),
    /** Has the model make these calls. Gives each named call's result as the model received it, and every request. */
    converse(steps, { argv = driver.argv, subSteps = [], growsFrom = undefined } = {}) {
      const subAgent = { prompt: SUB_PROMPT, parentPrompt: PROMPT, steps: subSteps };
      const { stdout, stderr } = spawnSync(
        'unshare',
        [
          '-rn',
          ...(driver.leavesProcesses ? OWN_PROCESSES : []),
          'sh',
          '-c',
          'ip link set lo up && exec node "$0"',
          here('mock-model.mjs'),
        ],
        { ...options, input: JSON.stringify({ port: PORT, argv, steps, subAgent, growsFrom }) },
      );
      const heard = JSON.parse(stdout || '{}');
      if (!heard.requests?.length) throw new Error(`${argv[0]} never called the model:\n${stderr}`);
      return { ...heard, log: stderr };
    },
    remove: () => rmSync(root, { recursive: true, force: true }),
  };
}

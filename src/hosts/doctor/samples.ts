// Sends a sample through an installed hook, by the very line that the host runs, with state of its own.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { hookCommand, type Target } from '../setup/host-setup.js';
import { launcherPath } from '../setup/launcher.js';
import { SAMPLE, SAMPLE_LINES, type Trial } from './trial.js';

export function passesSample(target: Target): boolean {
  const folder = mkdtempSync(join(tmpdir(), 'rclm-doctor-'));
  try {
    const [bin, home] = ['bin', 'home'].map((name) => join(folder, name)) as [string, string];
    for (const path of [bin, home]) mkdirSync(path);
    for (const name of SAMPLE_LINES) writeFileSync(join(bin, name), `#!/bin/sh\necho '${SAMPLE}'\n`, { mode: 0o700 });
    symlinkSync(dirname(launcherPath(target.env)), join(home, 'hooks'));
    const { RCLM_MODE, RCLM_ACTIVE, ...others } = target.env;
    // Inside the host's own shell its prefix is set, and its hook would take the sample as already shortened.
    const prefix = target.host.shellPrefix?.name;
    const inherited = Object.fromEntries(
      Object.entries(others).filter(([, value]) => !prefix || !value?.endsWith(`/${prefix}`)),
    );
    const env = { ...inherited, RCLM_HOME: home, PATH: `${bin}${delimiter}${inherited.PATH}` };
    const shell = (line = '', input = ''): string =>
      spawnSync('/bin/sh', ['-c', line], { env, input, cwd: folder, encoding: 'utf8', timeout: 30_000 }).stdout;
    const ask: Trial['ask'] = (payload, path, event) => {
      const reply = shell(hookCommand(target, event), JSON.stringify({ ...payload, cwd: target.project ?? folder }));
      return path
        .split('.')
        .reduce((value, key) => value?.[key], JSON.parse(reply || '{}'))
        ?.toString();
    };
    return target.setup.passesSample({ folder, ask, run: (line) => shell(line) }, target);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

// The command lines that cases are made of.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

export const RCLM = pathOf('../../dist/rclm.js');

export const node = (...args) => [process.execPath, ...args];
export const rclm = (...args) => node(RCLM, ...args);
export const tokenjuice = (...args) => node(pathOf('../../node_modules/.bin/tokenjuice'), ...args);

/** Bare Node that spawns a command and copies its output, that echoes its input, and that does nothing. */
export const bareSpawn = (...argv) => node(pathOf('./bare.cjs'), 'spawn', ...argv);
export const bareEcho = () => node(pathOf('./bare.cjs'), 'echo');
export const bareStart = () => node(pathOf('./bare.cjs'));

/** Installs rclm in a host and gives the launcher's folder. */
export function install(host, { dir, env }, ...flags) {
  execFileSync(RCLM, ['install', host, ...flags], { cwd: dir, env });
  return join(env.HOME, '.local/share/rclm');
}

/** Puts a shell script on the case's PATH as a stand-in for a tool. */
export function fakeTool(dir, name, script) {
  writeFileSync(join(dir, 'bin', name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

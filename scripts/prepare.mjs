// Gets the build tools where npm has not: `npm install -g .` in a fresh clone, and `npm install -g GIT-URL`.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const HERE = ['--global=false', '--location=project', '--prefix=.'];
const npm = (...args) => execFileSync(process.execPath, [process.env.npm_execpath, ...args], { encoding: 'utf8' });
const clone = process.cwd();
const isTemporary = basename(clone).startsWith('git-clone');

// For a git URL, npm leaves a link to its temporary clone in place of the folder that it is about to unpack into.
// package.json bundles one dependency for the same case: npm then unpacks rclm before the others, not beside them.
if (process.env.npm_config_global && isTemporary) {
  const installed = join(npm('root', '--global').trim(), 'rclm');
  if (existsSync(installed) && realpathSync(installed) === clone) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}

if (!existsSync('node_modules/esbuild')) {
  // Without scripts, since this is one of them.
  npm('ci', ...HERE, '--include=dev', '--ignore-scripts');
  // A folder is installed as a link, and runs with these packages. node-pty is optional, so its build may fail.
  if (!isTemporary) spawnSync(process.execPath, [process.env.npm_execpath, 'rebuild', 'node-pty', ...HERE]);
}

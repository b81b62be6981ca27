// Installs mini-swe-agent, which is written in Python, beside the other hosts.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { HOST_PROGRAMS } from './download.js';

const VERSION = '2.4.6';
const FOLDER = join(HOST_PROGRAMS, `../../mini-swe-agent-${VERSION}`);
export const MINI = join(FOLDER, 'bin/mini');

export function setup() {
  if (existsSync(MINI)) return;
  execFileSync('python3', ['-m', 'venv', FOLDER], { stdio: 'inherit' });
  execFileSync(join(FOLDER, 'bin/pip'), ['install', '--quiet', `mini-swe-agent==${VERSION}`], { stdio: 'inherit' });
}

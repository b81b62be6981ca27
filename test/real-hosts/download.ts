// Installs the hosts at pinned versions, with the Node that they need, into a cache outside the repository.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const PACKAGES = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@earendil-works/pi-coding-agent': '1.11.0',
  '@github/copilot': '1.0.102',
  '@google/gemini-cli': '0.72.0',
  '@openai/codex': '0.177.4',
  'opencode-ai': '1.19.5',
  node: '22.24.0',
};

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'rclm-test-hosts');
export const HOST_PROGRAMS = join(CACHE, 'node_modules/.bin');

export function setup() {
  try {
    execFileSync('unshare', ['-rn', 'ip', 'link', 'set', 'lo', 'up']);
  } catch (cause) {
    throw new Error('The hosts run only in a network namespace: this needs Linux, unshare and iproute2', { cause });
  }
  installPackages(PACKAGES);
}

/** Gives the folder of their programs. An agent with a folder of its own is downloaded only when its tests run. */
export function installPackages(dependencies, name = '') {
  const folder = join(CACHE, name);
  const manifest = JSON.stringify({ private: true, dependencies });
  const stamp = join(folder, 'installed.json');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== manifest) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), manifest);
    execFileSync('npm', ['install', '--prefix', folder, '--no-audit', '--no-fund', '--loglevel=error'], {
      stdio: 'inherit',
    });
    writeFileSync(stamp, manifest);
  }
  return join(folder, 'node_modules/.bin');
}

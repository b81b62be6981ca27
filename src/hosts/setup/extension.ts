import { hookCommand, OWN_MARK, type Target, TIMEOUT_SECONDS } from './host-setup.js';

/** A module for a host that loads code. Its `handlers` call `ask(payload)`, which never fails and may give `{}`. */
export function extensionModule(target: Target, handlers: string, timeoutMs = TIMEOUT_SECONDS * 1000): string {
  return `// ${OWN_MARK}. It only passes events on, so it stays the same across upgrades.
import { exec } from 'node:child_process';

const HOOK = ${JSON.stringify(hookCommand(target))};

const ask = (payload) =>
  new Promise((resolve) => {
    const child = exec(HOOK, { timeout: ${timeoutMs}, maxBuffer: 2 ** 26 }, (_error, reply) => resolve(reply));
    child.stdin.on('error', () => {}).end(JSON.stringify(payload));
  })
    .then((reply) => JSON.parse(reply))
    .catch(() => ({}));

${handlers}`;
}

// The launcher answers at once for a result that stays as it is, and a hook records that result in the background.
// Until it has, a file in the launcher's folder marks it, and later hooks wait. So records keep their order.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { removeFile } from '../archive/private-files.js';
import { attempt } from '../attempt.js';

const POLL_MS = 2;
/** Half the time that a host gives a hook. */
const LONGEST_WAIT_MS = 5000;

export function pause(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
}

/** Whether the host has already been told to keep its result. */
export const isInBackground = (env: NodeJS.ProcessEnv): boolean => Boolean(env.RCLM_HOOK_MARK);

/** Runs `act` after all earlier hooks. One that a later hook has stopped waiting for must not act any more. */
export function inTurn<Result>(env: NodeJS.ProcessEnv, act: () => Result): Result | undefined {
  const { RCLM_EARLIER_HOOKS: earlier = '', RCLM_HOOK_MARK: own } = env;
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (const mark of earlier.split('\n').filter(existsSync)) {
    while (isAtWork(mark) && Date.now() < deadline) pause();
    removeFile(mark);
  }
  try {
    return own && !existsSync(own) ? undefined : act();
  } finally {
    if (own) removeFile(own);
  }
}

/** A mark holds its hook's process id, from a moment after it is made. */
function isAtWork(mark: string): boolean {
  const isAlive = (): boolean => process.kill(Number(readFileSync(mark, 'utf8')) || process.pid, 0);
  return attempt(() => isAlive() && Date.now() - statSync(mark).mtimeMs < LONGEST_WAIT_MS) === true;
}

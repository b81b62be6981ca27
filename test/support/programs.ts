import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** False on macOS, and under test/support/without-proc. */
export const HAS_PROC = existsSync('/proc/self/fd');

/** For `it.skipIf(!hasProgram('zsh'))`. */
export const hasProgram = (name: string): boolean => spawnSync('sh', ['-c', 'command -v "$0"', name]).status === 0;

// Claude Code's shell prefix, which stands for every installed route.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../src/attempt.js';
import { HAS_PROC } from './programs.js';
import { createSandbox, type RunOptions } from './sandbox.js';

/** A line as the host gives it to its prefix. */
export const scriptFor = (line: string): string =>
  `true && eval '${line.replaceAll("'", `'"'"'`)}' < /dev/null && pwd -P >| where`;

export function isAlive(pid: string): boolean {
  const { HIDDEN_PROC } = process.env;
  const state = HIDDEN_PROC
    ? attempt(() => readFileSync(`${HIDDEN_PROC}/${pid.trim()}/stat`, 'utf8').split(') ')[1])
    : spawnSync('ps', ['-o', 'stat=', '-p', pid.trim()], { encoding: 'utf8' }).stdout;
  return /^\s*[^Z\s]/.test(state ?? '');
}

/** `TEST_BASH=/path/to/bash` runs the launcher in another version of bash. */
export async function installRoute() {
  const box = createSandbox();
  await box.rclm(['install', 'claude']);
  const launcher = join(box.home, '.local/share/rclm/rclm');
  const prefix = `${launcher}-shell`;
  const { TEST_BASH } = process.env;
  if (TEST_BASH) for (const path of [launcher, prefix]) box.write(path, box.read(path).replace(/\/\S+/, TEST_BASH));
  // As near to bash 3.2 as a later one gets.
  if (!HAS_PROC) box.write(launcher, box.read(launcher).replace('\n', '\nunset BASHPID; BASH_COMPAT=32\n'));
  return {
    box,
    launcher,
    prefix,
    run: (line: string, options?: RunOptions) => box.exec([prefix, scriptFor(line)], options),
    start: (line: string, options?: RunOptions) => box.start([prefix, scriptFor(line)], options),
    /** Has the launcher start a shell script in place of Node. */
    replaceNode(script: string): void {
      box.write(launcher, box.read(launcher).replace(/^rclm_node=.*/m, `rclm_node=${box.fake('stand-in', script)}`));
    },
  };
}

// Policies given on Gemini CLI's command line are in no payload and no file, so the hook looks at what started it.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { attempt } from '../../attempt.js';

/** The host starts a shell, which starts the launcher, which may start Node beside it. */
const LEVELS_TO_HOST = 4;
const POLICY_FLAG = /^--(?:admin-)?policy(?:=(.*))?$/;

/** The paths after `--policy` and `--admin-policy`, as typed. */
export function policiesFromFlags(): string[] {
  const words: string[] = [];
  for (let level = 0, pid = process.ppid; level < LEVELS_TO_HOST && pid > 1; level++) {
    const ancestor = attempt(() => describe(pid));
    if (!ancestor) break;
    words.push(...ancestor.words);
    pid = ancestor.parent;
  }
  return words.flatMap((word, at) => {
    const flag = POLICY_FLAG.exec(word);
    return flag ? (flag[1] ?? words[at + 1] ?? '').split(',').map((path) => path.trim()) : [];
  });
}

function describe(pid: number): { parent: number; words: string[] } {
  if (existsSync('/proc/self/status')) {
    const parent = Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'latin1'))?.[1]);
    return { parent, words: readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0') };
  }
  // A path with a space comes apart here. It is then not found, and nothing is replaced.
  const row = execFileSync('ps', ['-ww', '-o', 'ppid=', '-o', 'args=', '-p', String(pid)], { encoding: 'utf8' });
  const [parent, ...words] = row.trim().split(/\s+/);
  return { parent: Number(parent), words };
}

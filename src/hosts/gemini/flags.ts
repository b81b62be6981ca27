// Policies given on Gemini CLI's command line are in no payload and no file, so the hook looks at what started it.
import { attempt } from '../../attempt.js';
import { hasProc, parentOf, ps, readProc } from '../../processes.js';

/** The host starts a shell, which starts the launcher, which may start Node from a subshell. */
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
  if (hasProc()) {
    const words = Buffer.from(readProc(pid, 'cmdline'), 'latin1').toString().split('\0');
    return { parent: parentOf(pid), words };
  }
  // A path with a space comes apart here. It is then not found, and nothing is replaced.
  const [parent, ...words] = ps('-ww', '-o', 'ppid=', '-o', 'args=', '-p', String(pid)).split(/\s+/);
  return { parent: Number(parent), words };
}

// Nobody typed rclm behind an alias, so a program that captures the shell expects the command's own bytes.
// An agent's host differs from such a program in that it sets the agent's variables, where the others inherit them.
import { basename } from 'node:path';
import { HOSTS } from '../hosts/all.js';
import { hasProc, isShellOrMake, nameOf, parentOf, ps, readProc } from '../processes.js';

/** What each coding agent sets in the shells that it starts. */
export const AGENT_VARIABLES = ['AI_AGENT', ...HOSTS.flatMap(({ shellVariable }) => shellVariable ?? [])];

/** How a person starts an agent that sets no variable itself. */
const DECLARED = 'AI_AGENT=1';

/** Whether `pid`, or the first of its ancestors that is no shell, is the agent's host. */
export function isAgentHost(pid: number, env: NodeJS.ProcessEnv): boolean {
  const ours = AGENT_VARIABLES.filter((name) => env[name]).map((name) => `${name}=${env[name]}`);
  if (ours.length === 0) return false;
  let reader = describe(pid);
  while (reader.isShell) reader = describe(reader.parent);
  // A sandbox hides it, so it may be any program.
  if (Number.isNaN(reader.parent)) return false;
  if (!ours.every(reader.startedWith)) return true;
  if (!ours.includes(DECLARED)) return false;
  const starter = describe(reader.parent);
  return starter.isShell && !starter.startedWith(DECLARED);
}

function describe(pid: number): { parent: number; isShell: boolean; startedWith(assignment: string): boolean } {
  if (hasProc()) {
    const variables = readProc(pid, 'environ').split('\0');
    const startedWith = (assignment: string): boolean => variables.includes(Buffer.from(assignment).toString('latin1'));
    return { parent: parentOf(pid), isShell: isShellOrMake(nameOf(pid)), startedWith };
  }
  const row = ps('eww', '-o', 'ppid=', '-o', 'command=', '-p', String(pid));
  const [parent, program = ''] = row.split(/\s+/);
  const startedWith = (assignment: string): boolean => `${row} `.includes(` ${assignment} `);
  return { parent: Number.parseInt(parent ?? '', 10), isShell: isShellOrMake(basename(program)), startedWith };
}

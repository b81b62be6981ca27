// Works out who reads a descriptor. A terminal test cannot tell an agent from a program, so this asks who set it up.
import { fstatSync, type Stats, statSync } from 'node:fs';
import { basename } from 'node:path';
import { isatty } from 'node:tty';
import { HOSTS } from '../hosts/all.js';
import { hostsAround } from '../hosts/current.js';
import {
  childrenOf,
  descriptorsOf,
  hasProc,
  isShellOrMake,
  nameOf,
  parentOf,
  procLink,
  ps,
  readProc,
} from '../processes.js';
import { isAgentHost } from './agent-host.js';

/** `host` is whatever started the shell or rclm itself. `program` is also a file, and gets exact bytes. */
export type Reader = 'terminal' | 'host' | 'program';

/** These start a command with their own descriptors, which other users cannot inspect. */
const CHANGES_USER = /^(?:sudo|doas|su|runuser)$/;
const MAX_ANCESTORS = 64;
/** Stands for a reader outside this process's sandbox or container. */
const OUTSIDE = 0;

/** The first test spares most runs the loading of `node:tty`. */
export const isTerminal = (fd: number): boolean => fstatSync(fd).isCharacterDevice() && isatty(fd);

/** For a descriptor that is not a terminal. Behind an alias, only an agent's host counts as a host. */
export function readerOf(fd: number, env: NodeJS.ProcessEnv, isAliased = false): Reader {
  const stats = fstatSync(fd);
  if (stats.isCharacterDevice()) return 'program';
  const mayBeHostsFile = (): boolean => hostsAround(env).some(({ outputFile }) => outputFile) && isSamePlace(1, 2);
  if (stats.isFile() && !mayBeHostsFile()) return 'program';
  const pid = hasProc() ? findHost(fd, stats) : guessHost(stats);
  return pid !== undefined && (!isAliased || isAgentHost(pid, env)) ? 'host' : 'program';
}

export function isSamePlace(fd: number, otherFd: number): boolean {
  const [one, other] = [fstatSync(fd, { bigint: true }), fstatSync(otherFd, { bigint: true })];
  return one.dev === other.dev && one.ino === other.ino && one.rdev === other.rdev;
}

/** Whether the descriptor is still the pipe that an installed route gave the command, and so leads to the agent. */
export function leadsToLauncher(fd: number, { RCLM_ACTIVE: mark = '' }: NodeJS.ProcessEnv): boolean {
  if (!mark.endsWith('.news')) return false;
  const pipe = statSync(mark.replace(/news$/, 'out'), { bigint: true, throwIfNoEntry: false });
  const ours = fstatSync(fd, { bigint: true });
  return pipe?.dev === ours.dev && pipe.ino === ours.ino;
}

/** Walks up to the first ancestor that does not share the descriptor. Undefined if the descriptor was redirected. */
function findHost(fd: number, stats: Stats): number | undefined {
  const ours = procLink('self', `fd/${fd}`) ?? '';
  const holdsOurs = (pid: number, name: string): boolean => procLink(pid, name) === ours;
  const readsOurs = (pid: number): boolean => stats.isFIFO() && holdsOurs(pid, 'fd/0');
  // `> >(program)` leaves the reader as a child of the process that was redirected.
  const childReadsOurs = (pid: number): boolean => stats.isFIFO() && childrenOf(pid).some(readsOurs);
  // A shell that has become the last program of its line: `rclm run … | wc`, `wc <(rclm run …)`.
  const wasGivenOurs = (pid: number): boolean =>
    stats.isFIFO() &&
    (readsOurs(pid) ||
      [...readProc(pid, 'cmdline').matchAll(/\/(?:dev|proc\/self)\/(fd\/\d+)/g)].some(([, name = '']) =>
        holdsOurs(pid, name),
      ));
  // `{ …; } > f` and `exec > f` redirect the shell itself, so a path must be shown to be the host's.
  const needsProof =
    ours.startsWith('/') && !HOSTS.some(({ outputFile }) => outputFile?.test(ours.replace(/ \(deleted\)$/, '')));

  if (childReadsOurs(process.pid)) return undefined;
  for (let pid = process.ppid, depth = 0; pid > 0 && depth < MAX_ANCESTORS; pid = parentOf(pid), depth++) {
    const theirs = procLink(pid, `fd/${fd}`);
    if (theirs === ours) {
      if (childReadsOurs(pid)) return undefined;
      continue;
    }
    const name = nameOf(pid);
    if (theirs === undefined && CHANGES_USER.test(name)) continue;
    // A shell with another descriptor than ours has redirected ours.
    if (isShellOrMake(name) || wasGivenOurs(pid)) return undefined;
    if (!needsProof && !stats.isFIFO()) return pid;
    // After `(rclm run … &) | wc` the shell has gone, and whoever adopted this process is not at the pipe's other end.
    if (!needsProof && theirs === undefined) return mayBeHiddenHost(pid, name) ? pid : undefined;
    return descriptorsOf(pid).some((open) => holdsOurs(pid, `fd/${open}`)) ? pid : undefined;
  }
  return needsProof ? undefined : OUTSIDE;
}

/** Some hosts forbid inspection. So do the processes that adopt orphans, and one that has just ended. */
function mayBeHiddenHost(pid: number, name: string): boolean {
  return pid !== 1 && name !== 'systemd' && readProc(pid, 'cmdline') !== '';
}

/** A shell's pipeline never uses a socket. Only the parent's name tells a host's pipe from a pipeline's. */
function guessHost(stats: Stats): number | undefined {
  const { ppid } = process;
  if (stats.isSocket()) return ppid;
  const parent = stats.isFIFO() ? basename(ps('-o', 'comm=', '-p', `${ppid}`)) : '';
  return HOSTS.some(({ program }) => program && parent.startsWith(program)) ? ppid : undefined;
}

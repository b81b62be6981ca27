// What the system says about other processes: from /proc where there is one, else from ps.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { helperEnvironment } from './helper-environment.js';

const SHELL_OR_MAKE = /^-?(?:(?:ba|da|z|k|mk|a|c|tc|fi|el|x|ya|pw)?sh|elvish|xonsh|busybox|nu|g?make)[\d.-]*$/;

export const isShellOrMake = (name: string): boolean => SHELL_OR_MAKE.test(name);

export const hasProc = (): boolean => existsSync('/proc/self/fd');

/** Empty when the process has gone, or is not ours to look at. */
export function readProc(pid: number | 'self', name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'latin1');
  } catch {
    return '';
  }
}

export function procLink(pid: number | 'self', name: string): string | undefined {
  try {
    return readlinkSync(`/proc/${pid}/${name}`);
  } catch {
    return undefined;
  }
}

export function ps(...args: string[]): string {
  return spawnSync('ps', args, { encoding: 'utf8', env: helperEnvironment(process.env) }).stdout?.trim() ?? '';
}

export function descriptorsOf(pid: number | 'self'): number[] {
  try {
    return readdirSync(pid === 'self' ? '/dev/fd' : `/proc/${pid}/fd`).map(Number);
  } catch {
    return [];
  }
}

export function nameOf(pid: number): string {
  return basename(procLink(pid, 'exe') ?? readProc(pid, 'comm')).replace(/ \(deleted\)$|\n$/, '');
}

export function childrenOf(pid: number): number[] {
  return readProc(pid, `task/${pid}/children`).split(' ').map(Number).filter(Boolean);
}

export function parentOf(pid: number): number {
  return Number(statFields(pid)[1] ?? 0);
}

/** Whether the terminal's keys signal this process's group. Where a sandbox denies ps, they most likely do. */
export function isInForeground(): boolean {
  if (!hasProc()) {
    const state = ps('-o', 'stat=', '-p', String(process.pid));
    return state === '' || state.includes('+');
  }
  const [, , group, , , foregroundGroup] = statFields(process.pid);
  return group === foregroundGroup;
}

/** Parents come before their children. Undefined where a sandbox hides other processes. */
export function descendantsOf(root: number): number[] | undefined {
  const children = new Map<number, number[]>();
  for (const [pid = 0, parent = -1] of parentPairs()) children.set(parent, [...(children.get(parent) ?? []), pid]);
  if (!children.has(process.ppid)) return undefined;
  const found = new Set(children.get(root));
  for (const pid of found) for (const child of children.get(pid) ?? []) found.add(child);
  return [...found];
}

function parentPairs(): number[][] {
  if (hasProc())
    return readdirSync('/proc')
      .map(Number)
      .filter(Boolean)
      .map((pid) => [pid, parentOf(pid)]);
  return ps('-A', '-o', 'pid=', '-o', 'ppid=')
    .split('\n')
    .map((row) => row.trim().split(/\s+/).map(Number));
}

/** The fields after the name, which may itself hold spaces and brackets. */
function statFields(pid: number): string[] {
  const stat = readProc(pid, 'stat');
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
}

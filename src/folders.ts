import { existsSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { quickHash } from './model/hash.js';

type Environment = NodeJS.ProcessEnv;

export const homeOf = (env: Environment): string => env.HOME || homedir();

/** A variable that a host's JSON settings or a quote has set still has its tilde. */
function pathIn(env: Environment, variable: string): string {
  return env[variable]?.replace(/^~(?=\/|$)/, () => homeOf(env)) ?? '';
}

/** As XDG prescribes, a relative path is ignored: it would put raw output into whichever project is current. */
function xdgFolder(env: Environment, variable: string, fallback: string): string {
  const base = pathIn(env, variable);
  return join(isAbsolute(base) ? base : join(homeOf(env), fallback), 'rclm');
}

/** The archive, conversations and statistics: all that `rclm purge` removes, so its name is rclm's own. */
export function stateFolder(env: Environment = process.env): string {
  return env.RCLM_HOME
    ? join(pathIn(env, 'RCLM_HOME'), 'rclm-state')
    : xdgFolder(env, 'XDG_STATE_HOME', '.local/state');
}

export const tempFolder = (env: Environment): string => resolve(env.TMPDIR || tmpdir());

/** The user's folder in the temp folder. It stands in for the state folder of a process that has no home. */
export function sharedTempFolder(env: Environment): string {
  return join(tempFolder(env), `rclm-${process.getuid?.() ?? 'user'}`);
}

/** Stands in for the state folder in a sandbox that denies it. Its name says whose it is, so that homes stay apart. */
export function fallbackStateFolder(env: Environment = process.env): string {
  const hasHome = Boolean(env.RCLM_HOME) || existsSync(`${homeOf(env)}/.`);
  return sharedTempFolder(env) + (hasHome ? `-${quickHash(stateFolder(env)).toString(16)}` : '');
}

/** Settings, the mode switch, the user's rules and the record of trusted projects. */
export function configFolder(env: Environment = process.env): string {
  return pathIn(env, 'RCLM_HOME') || xdgFolder(env, 'XDG_CONFIG_HOME', '.config');
}

/** The files that installed hooks point at. */
export function dataFolder(env: Environment = process.env): string {
  return env.RCLM_HOME ? join(pathIn(env, 'RCLM_HOME'), 'hooks') : xdgFolder(env, 'XDG_DATA_HOME', '.local/share');
}

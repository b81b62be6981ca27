// Writes the one script that hooks point at: launcher/launcher.bash, under a few lines about this machine.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { writePrivateFile } from '../../archive/private-files.js';
import { dataFolder } from '../../folders.js';
import { HOSTS } from '../all.js';
import { recallCommandOf, shellWord } from '../shell-word.js';

/** The folder of the built program. Each bundle's banner defines it. */
declare const RCLM_DIST: string;

export const launcherPath = (env: NodeJS.ProcessEnv): string => resolve(dataFolder(env), 'rclm');

/** The launcher as a shell finds it on any machine, for files that a team shares. */
export const portableLauncher = (env: NodeJS.ProcessEnv): string =>
  env.RCLM_HOME ? '"$RCLM_HOME/hooks/rclm"' : '"${XDG_DATA_HOME:-$HOME/.local/share}/rclm/rclm"';

export const ownProgram = (): string => join(RCLM_DIST, 'rclm.js');

export function isLauncherCurrent(env: NodeJS.ProcessEnv): boolean {
  return scriptsFor(env).every(([path, text]) => existsSync(path) && readFileSync(path, 'utf8') === text);
}

export function writeLauncher(env: NodeJS.ProcessEnv): void {
  const scripts = scriptsFor(env);
  mkdirSync(join(dataFolder(env), 'running'), { recursive: true, mode: 0o700 });
  for (const [path, text] of scripts) writePrivateFile(path, text, 0o700);
}

/** The launcher comes first, since the hosts' own scripts read it. */
function scriptsFor(env: NodeJS.ProcessEnv): [path: string, text: string][] {
  const heading = `#!${findBash(env)} -p\n# Written by \`rclm install\` (format 2).\n`;
  const launcher = `${heading}rclm_node=${shellWord(process.execPath)}
rclm_program=${shellWord(ownProgram())}
rclm_recall=${shellWord(recallCommandOf(launcherPath(env)))}

describe_payloads() {
  rclm_result_field= rclm_never_replaced=()
  case $1 in
${HOSTS.flatMap(payloadFacts).join('\n')}
  esac
}

${readFileSync(join(RCLM_DIST, 'launcher.bash'), 'utf8')}`;
  const prefixes = HOSTS.flatMap(({ shellPrefix }) => shellPrefix ?? []);
  return [
    [launcherPath(env), launcher],
    ...prefixes.map(({ name, script }): [string, string] => [resolve(dataFolder(env), name), heading + script]),
  ];
}

function payloadFacts({ name, payloads }: (typeof HOSTS)[number]): string[] {
  if (!payloads) return [];
  const field = shellWord(`"${payloads.resultField}":`);
  const signs = (payloads.neverReplaced ?? []).map(shellWord).join(' ');
  return [`    ${name}) rclm_result_field=${field} rclm_never_replaced=(${signs}) ;;`];
}

function findBash({ PATH = '' }: NodeJS.ProcessEnv): string {
  const folders = ['/bin', ...PATH.split(delimiter).filter(isAbsolute)];
  const bash = folders.map((folder) => join(folder, 'bash')).find(existsSync);
  if (bash && process.platform !== 'win32') return bash;
  throw new Error('installing needs bash on Linux or macOS. On Windows, run the agent and rclm inside WSL');
}

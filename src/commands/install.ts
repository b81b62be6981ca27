import { isatty } from 'node:tty';
import { HOST_OPTIONS, hostNamed } from '../hosts/all.js';
import { hostsAround } from '../hosts/current.js';
import { INSTRUCTIONS, PREFIX_WARNING } from '../hosts/instructions.js';
import { findHosts, listHosts, offerHosts } from '../hosts/setup/find-hosts.js';
import { install } from '../hosts/setup/install.js';
import { currentProject, targetFor } from '../hosts/setup/target.js';
import type { Invocation } from '../model/command-line.js';

export async function main({ operands: [name], flags }: Invocation): Promise<number> {
  const { env } = process;
  if (name === undefined) {
    const found = findHosts(env);
    console.log(listHosts(found).join('\n'));
    // Some agents give their commands a terminal too, and nobody is there to answer.
    const isPerson = isatty(0) && isatty(1) && hostsAround(env).length === 0;
    const hasFlags = Object.values(flags).includes(true);
    return !isPerson || hasFlags || (await offerHosts(found, env)) ? 0 : 1;
  }
  if (name === 'instructions') {
    console.log(INSTRUCTIONS);
    console.error(`rclm: ${PREFIX_WARNING}`);
    return 0;
  }
  const options = HOST_OPTIONS.filter((option) => flags[camelCase(option)]);
  const project = flags.project ? currentProject(env) : undefined;
  const target = await targetFor(hostNamed(name), env, { project, options });
  console.log(install(target, flags.dryRun === true).join('\n'));
  return 0;
}

const camelCase = (flag: string): string => flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

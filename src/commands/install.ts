import { HOST_OPTIONS, hostNamed } from '../hosts/all.js';
import { instructions } from '../hosts/instructions.js';
import { install, listHosts } from '../hosts/setup/install.js';
import { currentProject, targetFor } from '../hosts/setup/target.js';
import type { Invocation } from './table/spec.js';

export async function main({ operands: [name], flags }: Invocation): Promise<number> {
  const { env } = process;
  if (name === undefined) console.log(listHosts(env).join('\n'));
  else if (name === 'instructions') console.log(`\n## Shorter command output\n\n${instructions('rclm')}`);
  else {
    const options = HOST_OPTIONS.filter((option) => flags[camelCase(option)]);
    const project = flags.project ? currentProject(env) : undefined;
    const target = await targetFor(hostNamed(name), env, { project, options });
    console.log(install(target, flags.dryRun === true).join('\n'));
  }
  return 0;
}

const camelCase = (flag: string): string => flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

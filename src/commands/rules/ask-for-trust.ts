// No flag, variable or piped answer gives trust, since a repository's scripts and its agent could supply those.
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { printable } from '../../rules/printable.js';
import { compileLayer } from '../../settings/compile.js';
import type { Configuration } from '../../settings/load.js';
import { readSources } from '../../settings/sources.js';
import { recordTrust, revokeTrust } from '../../settings/trust.js';
import { UsageError } from '../../usage-error.js';

/** Shows the project's files and records them if the person at the terminal agrees. Resolves to what happened. */
export async function askForTrust(configuration: Configuration): Promise<string> {
  const { userFolder, userFolderInRepository, trust } = configuration;
  const folder = projectFolderOf(configuration);
  if (userFolderInRepository) throw new Error(`trust must be recorded outside the repository, not in ${userFolder}`);
  if (trust === 'trusted') return `${folder} is already trusted.`;

  const { files, problems } = readSources(folder);
  problems.push(...compileLayer(folder, files, 'project').problems);
  const listed = problems.join('\n');
  if (listed) throw new Error(printable(`nothing was trusted; fix these first:\n${listed}`));
  if (files.length === 0) throw new Error(`${folder} holds no settings.yaml and no rules/*.yaml`);
  if (!process.stdin.isTTY || !process.stdout.isTTY || process.env.RCLM_ACTIVE)
    throw new Error('only a person can trust a project: run rclm rules trust yourself, in a terminal');

  for (const { name, text } of files) process.stdout.write(printable(`==> ${join(folder, name)} <==\n${text}\n`));
  if (!(await agrees('These files decide which output an agent sees in this project. Trust them? [y/N] ')))
    throw new Error('nothing was trusted');
  recordTrust(userFolder, folder, files);
  return `${folder} is trusted until one of these files changes.`;
}

export function withdrawTrust(configuration: Configuration): string {
  const folder = projectFolderOf(configuration);
  revokeTrust(configuration.userFolder, folder);
  return `${folder} is ignored.`;
}

function projectFolderOf({ projectFolder }: Configuration): string {
  if (!projectFolder) throw new UsageError("there is no .rclm folder between here and the repository's root");
  return projectFolder;
}

async function agrees(question: string): Promise<boolean> {
  process.stdout.write(question);
  const answers = createInterface({ input: process.stdin });
  for await (const answer of answers) {
    answers.close();
    return /^y(?:es)?$/i.test(answer.trim());
  }
  return false;
}

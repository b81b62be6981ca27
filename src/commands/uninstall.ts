import { dirname } from 'node:path';
import { whatIsStored } from '../archive/inventory.js';
import { HOSTS, hostNamed } from '../hosts/all.js';
import { uninstall } from '../hosts/setup/install.js';
import { launcherPath } from '../hosts/setup/launcher.js';
import { allRecords } from '../hosts/setup/records.js';
import { currentProject, installedTargets, targetFor } from '../hosts/setup/target.js';
import type { Invocation } from '../model/command-line.js';
import { UsageError } from '../usage-error.js';

export async function main({ operands: [name], flags }: Invocation): Promise<number> {
  if ((name === undefined) === !flags.all) throw new UsageError('uninstall takes one host, or --all');
  const { env } = process;
  const project = flags.project ? currentProject(env) : undefined;
  const hosts = name === undefined ? HOSTS : [hostNamed(name)];
  const inProjects = (await installedTargets(env)).filter((record) => record.project && hosts.includes(record.host));
  const chosen = [
    ...(await Promise.all(hosts.map((host) => targetFor(host, env, { project })))),
    ...(flags.all && !project ? inProjects : []),
  ];

  let status = 0;
  const lines = chosen.flatMap((target) => {
    try {
      return uninstall({ ...target, options: [] }, flags.dryRun === true);
    } catch (error) {
      // One broken file must not keep rclm in the other hosts.
      console.error(`rclm: ${(error as Error).message}`);
      status = 1;
      return [];
    }
  });

  const left = allRecords(env);
  if (lines.length === 0 && status === 0) lines.push('Nothing of rclm was there to remove.');
  else if (flags.dryRun) lines.push('Dry run: nothing was changed.');
  else if (left.length === 0 && status === 0)
    lines.push(`${dirname(launcherPath(env))} stays: running agents and copied settings need it for their commands.`);
  if (name !== undefined && !project)
    lines.push(...inProjects.map((record) => `Still installed in ${record.project}: use --project there.`));
  if (!flags.dryRun) lines.push(...whatIsStored(env));
  if (lines.length > 0) console.log(lines.join('\n'));
  return status;
}

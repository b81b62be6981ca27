// From the command line to the installation that it means.

import { existsSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { projectOf } from '../../archive/project.js';
import { homeOf } from '../../folders.js';
import { UsageError } from '../../usage-error.js';
import { findHost } from '../all.js';
import type { Host } from '../host.js';
import type { Target } from './host-setup.js';
import { allRecords, type Installation } from './records.js';

export async function targetFor(
  host: Host,
  env: NodeJS.ProcessEnv,
  { project, options = [] }: Partial<Installation> = {},
): Promise<Target> {
  const { setup } = await host.setup();
  return { host, setup, project, options, env };
}

export function installedTargets(env: NodeJS.ProcessEnv): Promise<Target[]> {
  return Promise.all(
    allRecords(env).flatMap((record) => {
      const host = findHost(record.host);
      return host ? targetFor(host, env, record) : [];
    }),
  );
}

export const installationOf = ({ host, project, options }: Target): Installation => ({
  host: host.name,
  project,
  options,
});

export function currentProject(env: NodeJS.ProcessEnv): string {
  const project = projectOf();
  const home = homeOf(env);
  if (project === '' || (existsSync(home) && project === realpathSync.native(home)))
    throw new UsageError("--project needs a project's folder; the files in your home folder are for all projects");
  return project;
}

/** As it is typed after `rclm install`. */
export function installWords({ host, project, options }: Target): string {
  return [host.name, ...(project ? ['--project'] : []), ...options.map((option) => `--${option}`)].join(' ');
}

export function programsOnPath(name: string, env: NodeJS.ProcessEnv): string[] {
  const folders = (env.PATH ?? '').split(delimiter).filter((folder) => folder !== '');
  return folders.map((folder) => join(folder, name)).filter((path) => existsSync(path));
}

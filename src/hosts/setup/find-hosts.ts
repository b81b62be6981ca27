// What a bare `rclm install` does: it shows the agents on this machine, and on a terminal offers to set them up.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { HOST_NAMES, HOSTS } from '../all.js';
import type { Host } from '../host.js';
import { install } from './install.js';
import { allRecords } from './records.js';
import { programsOnPath, targetFor } from './target.js';

interface Found {
  host: Host;
  /** Where rclm is installed in it: a project's folder, or undefined for all projects. */
  places: (string | undefined)[];
}

export function findHosts(env: NodeJS.ProcessEnv): Found[] {
  const records = allRecords(env);
  return HOSTS.flatMap((host) => {
    const places = records.filter((record) => record.host === host.name).map(({ project }) => project);
    if (!host.program) return [];
    const isThere = programsOnPath(host.program, env).length > 0 || existsSync(join(host.folder(env), host.sign ?? ''));
    return isThere || places.length > 0 ? { host, places } : [];
  });
}

export function listHosts(found: readonly Found[]): string[] {
  const width = Math.max(...found.map(({ host }) => host.title.length)) + 2;
  const rows = found.map((one) => `  ${one.host.title.padEnd(width)}${stateOf(one)}`);
  const none = `No agent was found. rclm can be installed in: ${HOST_NAMES.join(', ')}`;
  return [...(rows.length > 0 ? ['Found:', ...rows] : [none]), 'For any other agent, start it with: rclm with COMMAND'];
}

function stateOf({ host, places }: Found): string {
  if (places.length > 0) return `installed for ${places.map((place) => place ?? 'all projects').join(', ')}`;
  return `rclm install ${host.name}${host.needsOption ? ' (names the options)' : ''}`;
}

/** Asks about each agent in turn. Resolves to whether every install that was asked for succeeded. */
export async function offerHosts(found: readonly Found[], env: NodeJS.ProcessEnv): Promise<boolean> {
  const offered = found.filter(({ host, places }) => !host.needsOption && !places.includes(undefined));
  if (offered.length === 0) return true;
  const terminal = createInterface({ input: process.stdin, terminal: false });
  const answers = terminal[Symbol.asyncIterator]();
  let allSucceeded = true;
  for (const { host } of offered) {
    process.stdout.write(`\nSet up rclm in ${host.title}? [Y/n] `);
    const { value: answer, done } = await answers.next();
    // The end of the input, as from Ctrl-D, is no consent.
    if (done) break;
    if (!/^(?:y|yes)?$/i.test(answer.trim())) continue;
    try {
      console.log(install(await targetFor(host, env), false).join('\n'));
    } catch (error) {
      console.error(`rclm: ${(error as Error).message}`);
      allSucceeded = false;
    }
  }
  terminal.close();
  return allSucceeded;
}

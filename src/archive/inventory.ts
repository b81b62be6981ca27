// Says in plain words what is stored.
import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../attempt.js';
import { PROXY_FORMS_FOLDER, STATS_FOLDER } from './expire.js';
import { ARCHIVE_FOLDER } from './layout.js';
import { allRoots } from './roots.js';

/** By the start of a folder's name. The other folders hold only rclm's own bookkeeping. */
const CONTENTS: [folder: string, words: string][] = [
  [ARCHIVE_FOLDER, 'raw output'],
  ['conversations-', 'conversation records'],
  [STATS_FOLDER, 'statistics'],
  ['model-replies-', "a model's summaries"],
  [PROXY_FORMS_FOLDER, "the proxy's shortened results, without which a conversation that it began is sent whole"],
];

/** For each folder that holds any of the user's data, what that is: "raw output, statistics (1.2 MiB)". */
export function describeState(env: NodeJS.ProcessEnv): Map<string, string> {
  const described = new Map<string, string>();
  for (const root of allRoots(env)) {
    const sizes = namesIn(root).map((name) => ({ name, bytes: bytesIn(join(root, name)) }));
    const held = CONTENTS.filter(([folder]) => sizes.some(({ name, bytes }) => name.startsWith(folder) && bytes > 0));
    const total = sizes.reduce((sum, { bytes }) => sum + bytes, 0);
    if (held.length > 0) described.set(root, `${held.map(([, words]) => words).join(', ')} (${sizeInWords(total)})`);
  }
  return described;
}

/** Sentences for a user who is uninstalling. None when nothing is stored. */
export function whatIsStored(env: NodeJS.ProcessEnv): string[] {
  const places = Array.from(describeState(env), ([root, contents]) => `Still stored in ${root}: ${contents}.`);
  if (places.length === 0) return [];
  return [...places, 'It expires only while rclm is in use. To remove it now, run: rclm purge'];
}

const namesIn = (folder: string): string[] => attempt(() => readdirSync(folder)) ?? [];

function bytesIn(path: string): number {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  return namesIn(path).reduce((sum, name) => sum + bytesIn(join(path, name)), 0);
}

function sizeInWords(bytes: number): string {
  const kibibytes = Math.ceil(bytes / 1024);
  return kibibytes < 1024 ? `${kibibytes} KiB` : `${(kibibytes / 1024).toFixed(1)} MiB`;
}

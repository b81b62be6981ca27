// Converts the conversations of format 1, whose ledgers held whole commands and lines of output.
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { allStateFolders, changeTimeOf, existingStateFolders } from '../archive/private-files.js';
import { safeCommand } from '../archive/safe-command.js';
import { attempt } from '../attempt.js';
import { asLines, fileNumbers, readFileBack } from '../conversation/journal.js';
import { usuallyHoldsSecrets } from '../conversation/secret-files.js';
import { CONVERSATIONS_V1, upgradeRoot, writeAsOf } from '../conversation/upgrade.js';
import { commandKey, type ErrorEntry, type FileEntry, type TestEntry } from './entries.js';
import { safeMessage } from './safe-message.js';
import { LEDGER } from './store.js';

/** By list. The others hold the agent's own plan, and stay as they are. */
const UPGRADES: Record<string, (entry: never) => object[]> = {
  files: (entry: FileEntry) => (usuallyHoldsSecrets(entry.path) ? [] : [entry]),
  tests: ({ command, summary, ...rest }: TestEntry) => [
    { ...rest, command: safeCommand(command), key: commandKey(command), summary: safeMessage(summary) },
  ],
  errors: ({ source, message, ...rest }: ErrorEntry) => [
    { ...rest, source: safeCommand(source), message: safeMessage(message) },
  ],
};

/** It never throws: what cannot be converted now is tried again by the next call. */
export function upgradeConversations(env: NodeJS.ProcessEnv): void {
  // Looking for the sandboxes' folders takes a listing, which is too slow for every call.
  if (existingStateFolders(env, CONVERSATIONS_V1).length === 0) return;
  for (const root of allStateFolders(env, CONVERSATIONS_V1)) attempt(() => upgradeRoot(root, upgradeLedger));
}

function upgradeLedger(from: string, to: string): void {
  for (const list of attempt(() => readdirSync(join(from, LEDGER))) ?? []) {
    const upgrade = UPGRADES[list] ?? ((entry) => [entry]);
    mkdirSync(join(to, LEDGER, list), { recursive: true, mode: 0o700 });
    for (const number of fileNumbers(join(from, LEDGER, list))) {
      const name = join(LEDGER, list, `${number}`);
      const records = [...readFileBack(join(from, name))].reverse().filter(Array.isArray);
      const upgraded = records.map((entries) =>
        entries.flatMap((entry) => attempt(() => upgrade(entry as never)) ?? []),
      );
      writeAsOf(join(to, name), asLines(upgraded), new Date(changeTimeOf(join(from, name))));
    }
  }
}

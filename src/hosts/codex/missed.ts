// The start-up route leans on details of Codex that may change. Commands then run whole, and `doctor` finds out here.
import { readdirSync, statSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../../attempt.js';
import { lastCall } from '../last-call.js';
import type { Problem } from '../setup/host-setup.js';
import { startupVariables } from '../startup/files.js';
import { fields, text } from '../transcripts/json.js';
import { codex, UNDERSTOOD } from './host.js';
import { DAY_MS, executionIn, readRecords } from './rollout/file.js';

/** How much is read of each end of the newest rollout. */
const END_BYTES = 1024 * 1024;
/** One call notes both times, a moment apart. */
const SAME_CALL_MS = 60_000;

const FIX =
  'restart Codex if it has run since before the install. Else see that its sandbox is not read-only, and that ' +
  'shell_environment_policy lets BASH_ENV and ZDOTDIR through. If Codex has changed, ' +
  'upgrade rclm, or use: rclm install codex --rewrite';

export function missedCommands(env: NodeJS.ProcessEnv): Problem | undefined {
  const understood = lastCall(env, UNDERSTOOD)?.getTime() ?? 0;
  const reached = lastCall(env, codex.name)?.getTime() ?? 0;
  const installed = statSync(startupVariables(codex.name, env).ZDOTDIR).mtimeMs;
  if (reached > Math.max(installed, understood + SAME_CALL_MS))
    return { what: "Codex's latest commands ran unshortened, because rclm did not find them in its rollout", fix: FIX };
  const began = attempt(() => latestWorkingSession(env)) ?? 0;
  // In the sandbox the times are kept in the temp folder, which a restart or a few days may empty.
  const keptSince = Date.now() - Math.min(uptime() * 1000, DAY_MS);
  return began > Math.max(installed, understood, keptSince)
    ? { what: "the commands of Codex's latest session ran unshortened, because they did not reach rclm", fix: FIX }
    : undefined;
}

/** When the newest session began, if its model ran a command. */
function latestWorkingSession(env: NodeJS.ProcessEnv): number | undefined {
  let path = join(codex.folder(env), 'sessions');
  for (const name of [/^\d{4}$/, /^\d\d$/, /^\d\d$/, /\.jsonl$/]) {
    const names = readdirSync(path).filter((found) => name.test(found));
    path = join(path, names.sort().at(-1) as string);
  }
  const { size } = statSync(path);
  const [first] = readRecords(path, 0, Math.min(size, END_BYTES));
  const last = readRecords(path, Math.max(0, size - END_BYTES), size);
  const ranCommand = last.some((record) => /^(?!user)./.test(text(executionIn(record)?.source)));
  return ranCommand ? Date.parse(text(fields(first?.payload).timestamp)) : undefined;
}

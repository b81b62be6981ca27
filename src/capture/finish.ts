// What every way of running a command does while it waits, and at its end.
import { digestOf } from '../archive/layout.js';
import { recallCommandFor } from '../archive/recall-command.js';
import { safeCommand } from '../archive/safe-command.js';
import { attempt } from '../attempt.js';
import { loadReducers } from '../reduce/lazy.js';
import { dueWarning } from '../settings/warning.js';
import { shorten } from '../shorten.js';
import { backgroundNote } from './notes.js';
import { writeError } from './outlet.js';
import type { Run } from './prepare.js';
import type { RunResult } from './request.js';

/** Loads the reducers and the hash, which the end of the run would otherwise wait for. */
export function warmUp({ plan }: Run): void {
  if (!plan) return;
  attempt(() => {
    digestOf(Buffer.alloc(0));
    loadReducers();
  });
}

/** Lines of the kinds that most outputs have. Patterns are compiled when they have been used twice. */
const REHEARSAL = Array.from({ length: 60 }, (_, at) =>
  at % 20 === 19
    ? `Error: expected ${at}\n    at run (src/a.js:${at}:1)\n`
    : `tests/a.py::test_${at} PASSED [${at}%]\n`,
).join('');

/** Shortens a sample and keeps nothing, since code is several times slower on its first use. */
export function rehearse({ plan, line, settings }: Run): void {
  if (!plan) return;
  const store = { save: () => digestOf(Buffer.alloc(0)) };
  shorten({ kind: 'shell', command: line, plan, exit: 1 }, Buffer.from(REHEARSAL), { settings, store });
  attempt(() => safeCommand(line));
}

/** Says what is left to say. Output that could not be written is a failure, as it is without rclm. */
export async function finishRun(run: Run, result: RunResult): Promise<RunResult> {
  const { later, request, env, settings, outlets, note } = run;
  if (later.id) note(backgroundNote(`${request.recallCommand ?? recallCommandFor(env)} ${later.id}`));
  const warning = settings.problem && run.mayNote && dueWarning(env, settings);
  if (warning) note(warning);
  const error = writeError(outlets[1]);
  if (error) run.complain(`rclm: could not write the output: ${error.message}`);
  await outlets[2].drained();
  return error && result.status === 0 ? { ...result, status: 1 } : result;
}

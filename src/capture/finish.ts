import { recallCommandFor } from '../archive/recall-command.js';
import { dueWarning } from '../settings/warning.js';
import { backgroundNote } from './notes.js';
import { writeError } from './outlet.js';
import type { Run } from './prepare.js';
import type { RunResult } from './request.js';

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

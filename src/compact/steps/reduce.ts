// Each output through rclm's pipeline, by itself. What refers to other outputs comes last, in `pointers.ts`.
import { render } from '../../deliver/render.js';
import { ID_LENGTH, type Store } from '../../model/store.js';
import { shorten } from '../../shorten.js';
import { callFor, isExact } from '../calls.js';
import type { Output } from '../history.js';
import { notedId, RECALL_COMMAND, withRecallNote } from '../notes.js';
import { isSmaller } from '../size.js';
import { candidates, changeOutputs, type Job, type Step } from './step.js';

const KEEPS_NOTHING: Store = { save: () => '0'.repeat(ID_LENGTH), recallCommand: RECALL_COMMAND };

export const reduceOutputs: Step = (job, draft) =>
  changeOutputs(candidates(job, draft), draft, (output, text) => {
    const { shown, id } = shortenText(job, output, text);
    if (!id || isSettled(job, output, shown)) return shown;
    // A second pass would shorten this form again. A recall note stops that; without one, only a lossless form gives way.
    if (!job.store) return job.options.lossless ? undefined : shown;
    const noted = withRecallNote(shown, id);
    return isSmaller(noted, text) ? noted : undefined;
  });

/** Whether `reduce` leaves the text as it is. */
export function isSettled(job: Job, output: Output, text: string): boolean {
  if (notedId(text)) return true;
  return !shortenText({ ...job, store: job.store && KEEPS_NOTHING }, output, text).id;
}

function shortenText(job: Job, output: Output, text: string): { shown: string; id?: string } {
  const { settings, store = KEEPS_NOTHING } = job;
  // Where a line prints a file among other things, one block alone does not show which part is the file.
  if (output.partial && isExact(output.call, text, settings)) return { shown: text };
  const delivery = shorten(callFor(output.call, text), Buffer.from(text), { settings, store });
  if (!delivery.changed) return { shown: text };
  return { shown: (job.store ? delivery.shown : render(delivery.output, delivery.pieces)).toString(), id: delivery.id };
}

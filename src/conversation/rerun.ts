// An agent that reruns a shortened command, with no edit between, may be after what was left out. It is told once how to
// get a command's exact output. Told at the start, it would stop filtering and read more.
import type { Delivery } from '../deliver/deliver.js';
import { isRecallNote } from '../deliver/marks.js';
import { sinceLastEdit } from './asks-again.js';
import type { AgentCall } from './input.js';
import type { Print } from './prints.js';
import type { Sighting } from './sighting.js';
import { subjectOf } from './subject.js';

/** A later run of the same line is more likely a check on progress. */
const RERUN_CALLS = 3;

const lastLineStart = (text: Buffer): number => text.lastIndexOf(0x0a, -2) + 1;

/** Whether the result ends in a recall note, of this step or of an earlier one. A file may end in a note of its own. */
export function isShortened(call: AgentCall, { shown, id }: Delivery): boolean {
  const mayHaveNote = id !== undefined || (call.alreadyReduced === true && subjectOf(call).files.length === 0);
  return mayHaveNote && isRecallNote(shown.toString('utf8', lastLineStart(shown)));
}

/** The lesson goes above the recall note, which later steps look for on the last line. */
export function withLesson(delivery: Delivery, lesson?: string, accepts?: (shown: Buffer) => boolean): Delivery {
  if (!lesson) return delivery;
  const note = lastLineStart(delivery.shown);
  const shown = Buffer.concat([
    delivery.shown.subarray(0, note),
    Buffer.from(`${lesson}\n`),
    delivery.shown.subarray(note),
  ]);
  const grows = delivery.changed && shown.length >= delivery.output.length;
  return grows || accepts?.(shown) === false ? delivery : { ...delivery, shown, changed: true, lesson };
}

/** `sightings` are newest first. */
export function needsLesson(asked: Print, sightings: readonly Sighting[]): boolean {
  if (sightings.some(({ taughtBypass }) => taughtBypass)) return false;
  const recent = sinceLastEdit(sightings.slice(0, RERUN_CALLS), asked);
  return recent.find(({ request }) => request === asked)?.shortened === true;
}

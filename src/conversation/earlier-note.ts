import { isRecallNote } from '../deliver/marks.js';
import { ID_LENGTH } from '../model/store.js';
import { planLine } from '../plan/plan.js';
import type { Settings } from '../settings/settings.js';
import type { AgentCall } from './input.js';

const NOTE_ID = new RegExp(` ([0-9a-f]{${ID_LENGTH}})\\]$`);

/** The id in the note that an earlier step left, if that recalls all of this result. */
export function earlierNoteId(call: AgentCall, output: Buffer, settings: Settings): string | undefined {
  if (!call.alreadyReduced) return undefined;
  const lastLine = output.toString('utf8', output.lastIndexOf(0x0a, -2) + 1).trimEnd();
  if (!isRecallNote(lastLine)) return undefined;
  // A file that ends in a note holds another command's.
  const { parts } = planLine(call.command ?? '', settings);
  const coversAll = (call.ranWhole || parts.length === 1) && parts.at(-1)?.textTool !== 'reader';
  return coversAll ? NOTE_ID.exec(lastLine)?.[1] : undefined;
}

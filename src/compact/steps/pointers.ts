// The part of `reduce` that runs last, so that it refers only to text that is still in the body.
import { memoryConversation } from '../../conversation/in-memory.js';
import { render } from '../../deliver/render.js';
import { countLines } from '../../model/pieces.js';
import type { LineRange, Store } from '../../model/store.js';
import { shorten } from '../../shorten.js';
import { callFor, type KnownCall } from '../calls.js';
import { outputsIn, type Restore, turnsOf } from '../history.js';
import { keyOf } from '../model/replies.js';
import { notedId, pointerId, withPointerNote } from '../notes.js';
import { changeOutputs, mayChange, type Step } from './step.js';

/** Reads an output back from the archive, if it is still there and was saved for this command. */
export type Load = (id: string, command: string) => string | undefined;

/**
 * A result that an earlier pass pointed back starts again from its original. It comes out the same, unless what it
 * pointed at has gone.
 */
export const restoreWith =
  (load: Load): Restore =>
  (text, call) => {
    const id = pointerId(text);
    return (id && load(id, labelOf(call))) || text;
  };

export const pointBack: Step = ({ history, options, settings, store }, draft) => {
  if (!store) return { draft, detail: 'markers are off' };
  // Its horizon keeps the time linear in the length of the history.
  const conversation = memoryConversation();

  const turns = turnsOf(history, draft);
  // The model reads the provider's summary in place of all that stands before it.
  const afterCompactions = new Set(
    turns.flatMap(({ compacts }, at) => (compacts ? turns.slice(at).flatMap(outputsIn).slice(0, 1) : [])),
  );

  return changeOutputs(turns.flatMap(outputsIn), draft, (output, text) => {
    if (afterCompactions.has(output)) conversation.reset();
    const { original, partial } = output;
    const call = { ...callFor(output.call, text), alreadyReduced: true };
    // The one note leads to the original, whose lines are those that the gap marks count.
    const save: Store['save'] = (entry) => {
      const bytes = Buffer.from(original);
      const omitted: LineRange[] = text === original ? entry.omitted : [[1, countLines(bytes)]];
      return store.save({ ...entry, output: bytes, omitted, command: labelOf(output.call) });
    };
    const surroundings = { settings, store: { ...store, save }, conversation };
    if (partial || notedId(original) || !mayChange(output, options)) {
      // The call still counts: an edit, say, makes a second look a new question.
      conversation.note({ call, text: partial ? '' : text });
      return undefined;
    }
    const delivery = shorten(call, Buffer.from(text), surroundings);
    return delivery.id && withPointerNote(render(delivery.output, delivery.pieces).toString(), delivery.id);
  });
};

/** Ties an archived text to its call, so that a file or page which ends in a copied note is never swapped for it. */
const labelOf = ({ command, tool, input }: KnownCall): string => command ?? `${tool} ${keyOf(input).slice(0, 8)}`;

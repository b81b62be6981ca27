import { attempt } from './attempt.js';
import type { AgentCall, Conversation } from './conversation/conversation.js';
import { earlierNoteId } from './conversation/earlier-note.js';
import { plainEntries } from './conversation/host-text/plain-entries.js';
import { dryStore } from './conversation/observe.js';
import { withLesson } from './conversation/rerun.js';
import { afterSelect } from './conversation/stages.js';
import { type Delivery, deliver, deliverRaw } from './deliver/deliver.js';
import { render } from './deliver/render.js';
import type { Call } from './model/call.js';
import type { Reduction } from './model/pieces.js';
import type { Store } from './model/store.js';
import { reduce } from './reduce/reduce.js';
import type { Settings } from './settings/settings.js';
import { withRulesInTime } from './settings/time-limit.js';

export interface Surroundings {
  settings: Settings;
  store: Store;
  /** Absent where the agent cannot be identified. */
  conversation?: Conversation;
  /** Whether the host can take this text in place of the result. Default: it can. */
  accepts?: (shown: Buffer) => boolean;
  /** Hears of every call, for statistics. In observe mode `delivery` is what would have been shown. */
  record?: (call: Call, delivery: Delivery, settings: Settings) => void;
  /** Hears, in a sentence, of an error in rclm that cost the agent only a saving. */
  recordFault?: (sentence: string) => void;
}

/** The one path from a tool's output to what the agent sees. On any error it gives the raw output. */
export function shorten(call: AgentCall, output: Buffer, surroundings: Surroundings): Delivery {
  const { settings, conversation, record } = surroundings;
  const observes = settings.mode === 'observe';
  try {
    const shortened = observes ? project(call, output, surroundings) : enforce(call, output, surroundings);
    const delivery = withLesson(shortened, conversation?.lessonFor(call, shortened), surroundings.accepts);
    conversation?.remember(call, delivery);
    record?.(call, delivery, settings);
    return observes ? deliverRaw(call, output, delivery.family) : delivery;
  } catch (error) {
    // An error's message may quote the output, which is not to be stored.
    surroundings.recordFault?.(`shortening a result threw a ${(error as Error).name}`);
    return deliverRaw(call, output, 'error');
  }
}

/**
 * Notes a result that the host shows as it is, because it cannot be replaced. It never throws. With `canTeach`, it
 * returns the mark that teaches the bypass when that is due, for the host to show beside the result.
 */
export function witness(
  call: AgentCall,
  output: Buffer,
  surroundings: Surroundings,
  canTeach = false,
): string | undefined {
  const { conversation, settings } = surroundings;
  return attempt(() => {
    const delivery = deliverRaw(call, asReceived(call, output, surroundings), call.kind);
    const lesson = canTeach && settings.mode === 'on' ? conversation?.lessonFor(call, delivery) : undefined;
    conversation?.remember(call, { ...delivery, lesson });
    return lesson;
  });
}

function enforce(call: AgentCall, output: Buffer, surroundings: Surroundings): Delivery {
  const { settings, store, conversation, accepts, recordFault } = surroundings;
  const { plan, ...fresh } = withRulesInTime(settings, output.length, (inTime) => reduceAsListed(call, output, inTime));
  const reduction = { ...fresh, pieces: afterSelect(call, fresh, { settings, plan, conversation }) };
  for (const fault of reduction.faults ?? []) recordFault?.(`${fault}, on output of ${reduction.family}`);
  const delivery = deliverWithOneNote(call, reduction, settings, store);
  return delivery.changed && accepts?.(delivery.shown) === false ? deliverRaw(call, output, delivery.family) : delivery;
}

/** The readers get a host's lines of JSON as the hits or the files that they list. */
function reduceAsListed(call: AgentCall, output: Buffer, settings: Settings): ReturnType<typeof reduce> {
  const entries = plainEntries(call, output, settings);
  if (!entries) return reduce(call, output, settings);
  const { plan, family, pieces } = reduce(call, entries.text, settings);
  return { plan, family, output, pieces: entries.layOverRaw(pieces) };
}

/** An earlier step's note already recalls the raw output, and its marks count lines of that. */
function deliverWithOneNote(call: AgentCall, reduction: Reduction, settings: Settings, store: Store): Delivery {
  const id = earlierNoteId(call, reduction.output, settings);
  if (!id) return deliver(call, reduction, store);
  const delivery = deliver(call, reduction, { save: () => id });
  return delivery.id ? { ...delivery, shown: render(delivery.output, delivery.pieces) } : delivery;
}

/** What `enforce` would give, by the same steps. */
function project(call: AgentCall, output: Buffer, surroundings: Surroundings): Delivery {
  return enforce(call, asReceived(call, output, surroundings), { ...surroundings, ...asEnforced(surroundings) });
}

function asEnforced({ settings, store }: Surroundings): Surroundings {
  return { settings: { ...settings, mode: 'on' }, store: dryStore(store, settings) };
}

/** In observe mode, the step that would have reduced this text was only observing too. */
function asReceived(call: AgentCall, output: Buffer, surroundings: Surroundings): Buffer {
  if (!call.alreadyReduced || surroundings.settings.mode !== 'observe') return output;
  const { shown } = enforce({ ...call, alreadyReduced: false }, output, asEnforced(surroundings));
  // A host that trimmed the last newline would have trimmed that step's.
  return output.at(-1) !== 0x0a && shown.at(-1) === 0x0a ? shown.subarray(0, -1) : shown;
}

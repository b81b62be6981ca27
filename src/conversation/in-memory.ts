// A conversation that lives in memory. It reads no clock and no file, so equal calls get equal answers.
import {
  type Conversation,
  conversationIn,
  DEFAULT_HORIZON,
  type Memory,
  type SentResult,
  sightingOfSent,
} from './conversation.js';
import { plainPrinter } from './prints.js';
import { type Sighting, sightingOf, sizeInContext } from './sighting.js';

export interface MemoryOptions {
  /** How many characters of later calls it takes for a result to count as gone. Default: by the call's host. */
  horizon?: number;
  /** What the model already has, oldest first. A result is parsed only once a new one is compared with it. */
  sent?: readonly SentResult[];
}

export interface MemoryConversation extends Conversation {
  /** Adds one more result that the model has, as cheaply. */
  note(sent: SentResult): void;
}

interface Entry {
  size: number;
  sighting: Sighting | (() => Sighting);
}

export function memoryConversation({ horizon, sent = [] }: MemoryOptions = {}): MemoryConversation {
  /** Oldest first. */
  let entries: Entry[] = [];
  let total = 0;
  const push = (entry: Entry): void => {
    entries.push(entry);
    total += entry.size;
    while (total - (entries[0] as Entry).size > (horizon ?? DEFAULT_HORIZON)) total -= (entries.shift() as Entry).size;
  };
  const note = (result: SentResult): void =>
    push({
      size: sizeInContext(result.call, result.text.length),
      sighting: () => sightingOfSent(result, plainPrinter),
    });

  const memory: Memory = {
    print: plainPrinter,
    *read() {
      for (const entry of entries.toReversed()) {
        if (typeof entry.sighting === 'function') entry.sighting = entry.sighting();
        yield entry.sighting;
      }
    },
    add(call, delivery) {
      const sighting = sightingOf(call, delivery, plainPrinter);
      push({ size: sighting.size, sighting });
    },
    clear() {
      entries = [];
      total = 0;
    },
  };
  for (const result of sent) note(result);
  return { ...conversationIn(memory, horizon), note };
}

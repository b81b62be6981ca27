import type { Delivery } from '../deliver/deliver.js';
import { STATEFUL } from '../model/mechanisms.js';
import type { Seen } from '../reduce/reduce.js';
import { isEnabled, type Settings } from '../settings/settings.js';
import { asksAgain } from './asks-again.js';
import { deltaFor } from './delta.js';
import { repeatedNotices } from './host-text/notices.js';
import { type AgentCall, mayReachScript } from './input.js';
import { linesOf, piecesWith } from './lines.js';
import { pointersFor } from './pointers.js';
import { MIN_RESULT, type Sighting, sightingOf, sourcesOf, withinReach } from './sighting.js';
import { subjectOf } from './subject.js';

export type { AgentCall };

/** One agent's context: what it has been shown, and how to note more. */
export interface Conversation extends Seen {
  remember(call: AgentCall, delivery: Delivery): void;
  /** The context was compacted or cleared, so nothing counts as shown any more. */
  reset(): void;
}

export interface ConversationOptions {
  /** How many characters of later calls it takes for a result to count as gone. Default: by the call's host. */
  horizon?: number;
}

/** Where a conversation keeps its sightings. */
export interface Memory {
  /** Newest first. */
  read(): Iterable<Sighting>;
  add(sighting: Sighting): void;
  clear(): void;
}

/** Hosts clear old results without telling anyone, and these are known to. */
const HORIZONS = new Map([
  ['gemini', 60_000],
  ['opencode', 160_000],
  ['claude', 300_000],
]);
const DEFAULT_HORIZON = 400_000;

export const refersBack = (settings: Settings): boolean => STATEFUL.some((mechanism) => isEnabled(settings, mechanism));

export function conversationIn(memory: Memory, { horizon }: ConversationOptions = {}): Conversation {
  return {
    referBack(call, fresh, settings, plan) {
      if (!refersBack(settings) || fresh.output.length < MIN_RESULT || mayReachScript(call) || call.continues)
        return fresh.pieces;
      const subject = subjectOf(call);
      const lines = linesOf(fresh, subject);
      if (!lines) return fresh.pieces;

      const result = { call, plan, settings, subject, lines };
      const sightings = withinReach(memory.read(), horizon ?? HORIZONS.get(call.agent ?? '') ?? DEFAULT_HORIZON);
      if (asksAgain(result, sightings)) return fresh.pieces;
      const delta = deltaFor(result, sightings);
      if (delta) return delta;
      const sources = sourcesOf(sightings);
      const notices = repeatedNotices(result, sources);
      const pointers = pointersFor(result, sources).filter(({ to }) => to <= (notices[0]?.from ?? to));
      return pointers.length + notices.length > 0 ? piecesWith(lines, [...pointers, ...notices]) : fresh.pieces;
    },
    remember: (call, delivery) => memory.add(sightingOf(call, delivery, subjectOf(call))),
    reset: () => memory.clear(),
  };
}

/** A conversation that lives in memory. It reads no clock and no file, so equal calls get equal answers. */
export function memoryConversation(options: ConversationOptions = {}): Conversation {
  let sightings: Sighting[] = [];
  const memory: Memory = {
    read: () => sightings,
    add(sighting) {
      sightings = withinReach([sighting, ...sightings], options.horizon ?? DEFAULT_HORIZON);
    },
    clear() {
      sightings = [];
    },
  };
  return conversationIn(memory, options);
}

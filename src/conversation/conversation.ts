import { type Delivery, deliverRaw } from '../deliver/deliver.js';
import { bypassLesson } from '../deliver/pointer-marks.js';
import { BYPASS_BY_COMMENT } from '../model/host.js';
import { STATEFUL } from '../model/mechanisms.js';
import { leavesOut, type Piece, type Reduction } from '../model/pieces.js';
import type { Plan } from '../model/plan.js';
import { isEnabled, type Settings } from '../settings/settings.js';
import { asksAgain } from './asks-again.js';
import { deltaFor } from './delta.js';
import { repeatedNotices } from './host-text/notices.js';
import type { AgentCall } from './input.js';
import { linesOf, piecesWith, savedBy } from './lines.js';
import { pointersFor } from './pointers.js';
import type { Printer } from './prints.js';
import { isShortened, needsLesson } from './rerun.js';
import { resultOf } from './result.js';
import { MIN_RESULT, type Sighting, sightingOf, withinReach } from './sighting.js';
import { subjectOf } from './subject.js';

export type { AgentCall };

/** One agent's context: what it has been shown, and how to note more. */
export interface Conversation {
  /** Given the pieces that a first sight gets, returns pieces that refer back where that is proven and smaller. */
  referBack(call: AgentCall, fresh: Reduction, settings: Settings, plan?: Plan): Piece[];
  remember(call: AgentCall, delivery: Delivery): void;
  /** The mark that teaches the bypass, if this call is the one to carry it. */
  lessonFor(call: AgentCall, delivery: Delivery): string | undefined;
  /** The context was compacted or cleared, so nothing counts as shown any more. */
  reset(): void;
}

/** A result exactly as the model got it, without the host's frame. It may hold rclm's marks. */
export interface SentResult {
  call: AgentCall;
  text: string;
  /** When it was sent, in milliseconds. Default: now. */
  time?: number;
}

/** Where a conversation keeps its sightings. */
export interface Memory {
  print: Printer;
  /** Newest first. */
  read(): Iterable<Sighting>;
  add(call: AgentCall, delivery: Delivery): void;
  clear(): void;
}

/** Any host may clear old results without telling anyone. This is about half of the usual context window. */
export const DEFAULT_HORIZON = 400_000;

/** A result's first pointer brings a recall note with it. It must save this many characters, twice a long note's. */
const WORTH_A_NOTE = 250;

export const refersBack = (settings: Settings): boolean => STATEFUL.some((mechanism) => isEnabled(settings, mechanism));

export const sightingOfSent = ({ call, text }: SentResult, print: Printer): Sighting =>
  sightingOf(call, deliverRaw(call, Buffer.from(text), call.kind), print);

/** `horizon` is how many characters of later calls it takes for a result to count as gone. Default: the host's. */
export function conversationIn(memory: Memory, horizon?: number): Conversation {
  const heldAt = (call: AgentCall): Sighting[] =>
    withinReach(memory.read(), horizon ?? call.host?.horizon ?? DEFAULT_HORIZON);
  return {
    referBack(call, fresh, settings, plan) {
      if (!refersBack(settings) || fresh.output.length < MIN_RESULT || call.mayBeParsed || call.continues)
        return fresh.pieces;
      const subject = subjectOf(call);
      // A pointer would have the file archived.
      const lines = !subject.touchesSecrets && linesOf(fresh, subject);
      if (!lines) return fresh.pieces;

      const given = { call, plan, settings, subject, lines, choices: fresh.choices, sightings: heldAt(call) };
      const result = resultOf(given, memory.print);
      if (result.sources.length === 0 || asksAgain(result)) return fresh.pieces;
      const delta = deltaFor(result);
      if (delta) return delta;
      const notices = repeatedNotices(result);
      const pointers = pointersFor(result).filter(({ to }) => to <= (notices[0]?.from ?? to));
      const hasNote = call.alreadyReduced || fresh.pieces.some(leavesOut);
      const replacements = [...(hasNote || savedBy(pointers, lines) >= WORTH_A_NOTE ? pointers : []), ...notices];
      return replacements.length > 0 ? piecesWith(lines, replacements) : fresh.pieces;
    },
    lessonFor(call, delivery) {
      if (call.kind !== 'shell' || call.mayBeParsed || call.continues || !isShortened(call, delivery)) return undefined;
      const sightings = heldAt(call);
      const isDue = needsLesson(memory.print(String(subjectOf(call).request)), sightings);
      return isDue ? bypassLesson(call.host?.bypass ?? BYPASS_BY_COMMENT) : undefined;
    },
    remember: memory.add,
    reset: memory.clear,
  };
}

import type { Transcript } from '../../hosts/transcripts/transcript.js';
import type { ReplayOptions } from './options.js';
import type { Totals } from './tally.js';

const IDLE_MINUTES = 10;
const MIN_REACHABLE_CALLS = 5;
const MIN_TOKENS = 5000;
const MAX_UNRESOLVABLE_PERCENT = 30;

/** The first gate that a conversation fails, or undefined when it is eligible. */
export function whyExcluded(
  { lastActive = 0, lacksModel }: Transcript,
  { turns, calls, images, reachable, unresolvable, tokens }: Totals,
  { all, minTurns, minCalls, now }: ReplayOptions,
): string | undefined {
  if (calls === 0) return 'no tool result recorded';
  if (all) return undefined;
  const gates: [fails: boolean, reason: string][] = [
    [Math.abs(now - lastActive) < IDLE_MINUTES * 60_000, `active in the last ${IDLE_MINUTES} minutes`],
    [lacksModel, 'model not named'],
    [turns < minTurns, `fewer than ${minTurns} turns`],
    [calls + images < minCalls, `fewer than ${minCalls} tool calls`],
    [reachable + unresolvable < MIN_REACHABLE_CALLS, `fewer than ${MIN_REACHABLE_CALLS} calls within reach`],
    [tokens < MIN_TOKENS, `fewer than ${MIN_TOKENS} result tokens`],
    [
      100 * unresolvable > MAX_UNRESOLVABLE_PERCENT * (reachable + unresolvable),
      `over ${MAX_UNRESOLVABLE_PERCENT}% of those calls unresolvable`,
    ],
  ];
  return gates.find(([fails]) => fails)?.[1];
}

export type Confidence = 'insufficient' | 'wide' | 'full';
export const CONFIDENT_FROM = { wide: 20, full: 50 };

export const confidenceOf = (eligible: number): Confidence =>
  eligible >= CONFIDENT_FROM.full ? 'full' : eligible >= CONFIDENT_FROM.wide ? 'wide' : 'insufficient';

export type Verdict = 'insufficient_data' | 'no_effect' | 'marginal' | 'helps';

/** Both figures are in percent. */
export function verdictOf(confidence: Confidence, reduction: number, coverage: number): Verdict {
  if (confidence === 'insufficient') return 'insufficient_data';
  if (reduction < 5 || coverage < 10) return 'no_effect';
  return reduction >= 15 && coverage >= 25 ? 'helps' : 'marginal';
}

// Where a history may be cut for a summary, and what stands around the summary.
import { mark } from '../../deliver/marks.js';
import { opensModelTurn } from '../../wire/request.js';
import type { Summary, Turn } from '../history.js';

export const SUMMARY_HEADING = mark('rclm: a summary of earlier messages, written by a model');
const CARRY_ON = mark('rclm: the conversation goes on from here');

/** A message that the user wrote, not a tool's result in the user's role. */
export const isUserTurn = ({ role, answers, text }: Turn): boolean =>
  role === 'user' && answers === undefined && text !== CARRY_ON;

export const isInstruction = ({ role }: Turn): boolean => role === 'system' || role === 'developer';

export const isSummary = ({ role, text }: Turn): boolean => role === 'assistant' && text.startsWith(SUMMARY_HEADING);

/** The first message that may be summarized: the model's next after the first user turn and any provider's summary. */
export function middleStart(history: readonly Turn[]): number {
  const firstUserTurn = history.findIndex(isUserTurn);
  const kept = Math.max(
    firstUserTurn,
    history.findLastIndex(({ compacts }) => compacts),
  );
  const start = history.findIndex((_turn, index) => index > kept && opensModelTurn(history, index));
  return firstUserTurn < 0 || start < 0 ? history.length : start;
}

/** In order, each message past `start` at which the kept end of the history may begin. */
export function possibleCuts(history: readonly Turn[], start: number, keepLast: number): number[] {
  const cuts: number[] = [];
  let earliestCall = history.length;
  for (let index = history.length - 1; index > start; index--) {
    const turn = history[index] as Turn;
    earliestCall = Math.min(earliestCall, turn.answers ?? index);
    const canOpen = isUserTurn(turn) || opensModelTurn(history, index);
    if (canOpen && earliestCall >= index && history.length - index >= keepLast) cuts.push(index);
  }
  return cuts.reverse();
}

/**
 * The summary is the assistant's, since text that came from tools must not gain the user's authority. Where the model
 * also speaks next, a user turn keeps the roles alternating: the request under way, if the middle holds it.
 */
export function placeSummary(history: readonly Turn[], start: number, end: number, text: string): Summary {
  const middle = [...history.keys()].slice(start, end);
  const request = middle.findLast((index) => isUserTurn(history[index] as Turn));
  const bridge = history[end]?.role === 'assistant' ? [request ?? { role: 'user' as const, text: CARRY_ON }] : [];
  const instructions = middle.filter((index) => isInstruction(history[index] as Turn));
  return { start, end, replacement: [...instructions, { role: 'assistant', text }, ...bridge] };
}

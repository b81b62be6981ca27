// The messages that the steps work on, and a draft of what they have changed so far.
import type { NewMessage } from '../wire/edits.js';
import type { Message, Request, ResultText } from '../wire/request.js';
import type { KnownCall } from './calls.js';
import { type Knowledge, type OpenResult, type Output, openResult } from './results.js';

export type { Output };

type Result = ResultText & OpenResult;

export interface Turn extends Omit<Message, 'results'> {
  results: Result[];
}

export interface Summary {
  /** The messages from `start` up to `end` give way to `replacement`, whose numbers are messages that stay. */
  start: number;
  end: number;
  replacement: (number | { role: 'user' | 'assistant'; text: string })[];
}

export interface Draft {
  texts: ReadonlyMap<Output, string>;
  summary?: Summary;
}

export const UNCHANGED: Draft = { texts: new Map() };

export const textOf = (output: Output, draft: Draft): string => draft.texts.get(output) ?? output.original;

/** Gives the text that an output is to start from. */
export type Restore = (text: string, call: KnownCall) => string;

export function readHistory(messages: readonly Message[], knowledge: Knowledge, restore: Restore): Turn[] {
  return messages.map((message) => ({
    ...message,
    results: message.results.map((result) => {
      const { outputs, around } = openResult(result, knowledge);
      const restored = outputs.map((output) => ({ ...output, original: restore(output.original, output.call) }));
      return { ...result, around, outputs: restored };
    }),
  }));
}

/** The messages that are still in the body, in order. */
export const turnsOf = (history: readonly Turn[], { summary }: Draft): Turn[] =>
  history.filter((_turn, index) => !summary || index < summary.start || index >= summary.end);

export const outputsIn = ({ results }: Turn): Output[] => results.flatMap(({ outputs }) => outputs);

const resultText = ({ around, outputs }: Result, draft: Draft): string =>
  around(outputs.map((output) => textOf(output, draft)));

export function draftMessages(history: readonly Turn[], draft: Draft, say: Request['say']): NewMessage[] {
  const order: Summary['replacement'] = [...history.keys()];
  const { start = 0, end = 0, replacement = [] } = draft.summary ?? {};
  return [...order.slice(0, start), ...replacement, ...order.slice(end)].map((index) => {
    if (typeof index !== 'number') return { message: say(index.role, index.text) };
    const edits = (history[index] as Turn).results.flatMap((result) => {
      const text = resultText(result, draft);
      return text === result.text ? [] : { path: result.path, value: result.wrap?.(text) ?? text };
    });
    return { index, edits };
  });
}

/** A message as a reader would take it down: what was said, called and returned. */
export function transcribe(turn: Turn, draft: Draft): string {
  const { role, text, attachments, calls, results } = turn;
  return [
    ...results.map((result) => `result of ${result.call?.name ?? 'a call'}:\n${resultText(result, draft)}`),
    ...(text ? [`${role}: ${text}`] : []),
    ...attachments.map((type) => `${role} attached: ${type}`),
    ...calls.map(({ name, input }) => `${role} called ${name}: ${JSON.stringify(input)}`),
  ].join('\n');
}

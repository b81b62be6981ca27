// The messages that the steps work on, and a draft of what they have changed so far.
import type { CallKind } from '../model/call.js';
import type { NewMessage } from './body/edits.js';
import type { Message, ResultText } from './body/messages.js';
import { identify, type KnownCall } from './calls.js';
import { type Frame, shellFrame, unframed } from './frames.js';

/** What a tool printed: the unit that steps shorten. */
export interface Output {
  original: string;
  call: KnownCall;
  /** One of several blocks, so it is not all that its call returned. */
  partial: boolean;
}

interface Result extends Omit<ResultText, 'call'> {
  frame: Frame;
  outputs: Output[];
}

export interface Turn extends Omit<Message, 'results'> {
  results: Result[];
}

export interface Summary {
  /** The messages from `start` up to `end` give way to `replacement`, whose numbers are messages that stay. */
  start: number;
  end: number;
  replacement: (number | Exclude<NewMessage, { index: number }>)[];
}

export interface Draft {
  texts: ReadonlyMap<Output, string>;
  summary?: Summary;
}

export const UNCHANGED: Draft = { texts: new Map() };

export const textOf = (output: Output, draft: Draft): string => draft.texts.get(output) ?? output.original;

/** Gives the text that an output is to start from. */
export type Restore = (text: string, call: KnownCall) => string;

export function readHistory(
  messages: readonly Message[],
  tools: ReadonlyMap<string, CallKind>,
  restore: Restore,
): Turn[] {
  return messages.map((message) => ({
    ...message,
    results: message.results.map((result) => {
      const known = identify(result.call, tools);
      const frame = known.kind === 'shell' ? shellFrame(result.text) : unframed(result.text);
      // A result that is not marked as an error may still be a failed command's, so its status stays unknown.
      const call = { ...known, exit: result.failed ? frame.exit || 1 : (frame.exit ?? null) };
      const outputs = frame.outputs.map((text) => ({ original: restore(text, call), call, partial: result.partial }));
      return { ...result, frame, outputs };
    }),
  }));
}

/** The outputs that are still in the body, in order. */
export function outputsOf(history: readonly Turn[], { summary }: Draft): Output[] {
  return history
    .filter((_turn, index) => !summary || index < summary.start || index >= summary.end)
    .flatMap(({ results }) => results.flatMap(({ outputs }) => outputs));
}

const resultText = ({ frame, outputs }: Result, draft: Draft): string =>
  frame.around(outputs.map((output) => textOf(output, draft)));

export function draftMessages(history: readonly Turn[], draft: Draft): NewMessage[] {
  const order: Summary['replacement'] = [...history.keys()];
  const { start = 0, end = 0, replacement = [] } = draft.summary ?? {};
  return [...order.slice(0, start), ...replacement, ...order.slice(end)].map((index) => {
    if (typeof index !== 'number') return index;
    const edits = (history[index] as Turn).results.flatMap((result) => {
      const text = resultText(result, draft);
      return text === result.text ? [] : { path: result.path, text };
    });
    return { index, edits };
  });
}

/** A message as a reader would take it down: what was said, called and returned. */
export function transcribe(turn: Turn, draft: Draft): string {
  const { role, text, attachments, calls, results } = turn;
  return [
    ...results.map((result) => `result of ${result.outputs[0]?.call.tool}:\n${resultText(result, draft)}`),
    ...(text ? [`${role}: ${text}`] : []),
    ...attachments.map((type) => `${role} attached: ${type}`),
    ...calls.map(({ name, input }) => `${role} called ${name}: ${JSON.stringify(input)}`),
  ].join('\n');
}

// Names each result of a request, in a way that is the same in every later request. Stored forms are found by these
// digests, so a change here is a change of their format.
import { createHash } from 'node:crypto';
import type { Path } from '../json-text.js';
import type { Request, ResultText } from '../wire/request.js';

export interface Entry {
  result: ResultText;
  /** From the root of the body. */
  path: Path;
  /** A digest of the result, which only someone who holds its text can compute. */
  secret: string;
  /** A digest of all the calls and results before it that the model reads. */
  history: string;
  /** The same with this call and result, and so of all that its form can refer to. */
  historyAfter: string;
  /** The model has not answered it yet. */
  isNew: boolean;
  /** The provider's summary has replaced it. */
  isCompacted: boolean;
}

/** What the names depend on of the messages so far. */
export interface Earlier {
  /** A digest of the first message after the instructions. */
  opening: string;
  history: string;
  /** How often each result has stood there. */
  occurrences: ReadonlyMap<string, number>;
}

/** Providers make up ids at random, and those are longer. `call_1` may stand in any conversation. */
const UNIQUE_ID_LENGTH = 20;

export const beforeAll = ({ messages }: Request): Earlier => ({
  opening: digest(messages.find(({ role }) => role === 'user' || role === 'assistant')?.text ?? ''),
  history: '',
  occurrences: new Map(),
});

/** `atPause` is what stands before the message with the index `pause`. */
export function identifyResults(
  { messages, path }: Request,
  earlier: Earlier,
  pause: number,
): { entries: Entry[]; atPause: Earlier } {
  const lastAnswer = messages.findLastIndex(({ role }) => role === 'assistant');
  const lastCompaction = messages.findLastIndex(({ compacts }) => compacts);
  const entries: Entry[] = [];
  const occurrences = new Map(earlier.occurrences);
  let { opening, history } = earlier;
  let atPause = earlier;

  for (const [index, { results, compacts }] of messages.entries()) {
    if (index === pause) atPause = { opening, history, occurrences: new Map(occurrences) };
    // A client may drop all that stands before the provider's summary, so nothing after it depends on that.
    if (compacts) {
      [opening, history] = ['', ''];
      occurrences.clear();
    }
    for (const result of results) {
      const call = JSON.stringify([result.call?.name, result.call?.input]);
      const isUnique = result.id.length >= UNIQUE_ID_LENGTH && result.id !== result.call?.name;
      const content = digest(JSON.stringify(isUnique ? [result.id] : [result.id, opening, call]), result.text);
      const occurrence = occurrences.get(content) ?? 0;
      occurrences.set(content, occurrence + 1);

      const secret = `${content} ${occurrence}`;
      const historyAfter = digest(history + secret, call);
      entries.push({
        result,
        path: [...path, index, ...result.path],
        secret,
        history,
        historyAfter,
        isNew: index > lastAnswer,
        isCompacted: index < lastCompaction,
      });
      history = historyAfter;
    }
  }
  return { entries, atPause };
}

const digest = (head: string, text = ''): string => createHash('sha256').update(head).update(text).digest('base64');

// The lines that stay whatever their role: the first distinct errors, the first distinct values, and where they are.
import type { Line } from '../../model/line.js';
import { FAILURE, LOCATION, SUCCESS_WORD } from '../signals.js';
import { VALUE } from './failure.js';

/** Ten of each are promised. One more allows for two lines that a reader would count as one. */
const FIRST_DISTINCT = 11;
/** What counts as an error where the status does not say that something failed, and where it does. */
const PLAIN_ERROR =
  /\b(?:error|fatal)(?:\[\w+\])?: |\berror [A-Z]+\d|(?:Error|Exception): |\bFAIL(?:ED)?\b|panicked at|##\[error\]/;
const ERROR_IN_PASSING = /\b(?:error|failed|fatal|panic(?:ked)?)\b|\w(?:Error|Exception):|^\W*FAIL\b/i;
/** Errors are told apart by their first words, so that two which differ only in a number or a path count once. */
const WORDS_OF_AN_ERROR = /(?:error|fail|fatal|panic|exception)[a-z]*(?: [a-z]+){0,5}/;
const MAY_BE_VITAL = /error|fail|fatal|panic|except|assert|expected|received|actual|got|want|left|right/i;

export interface Vital {
  /** Lines that are shown, by their index. */
  lines: Set<number>;
  /** Errors whose place is shown, though their message may be said once for several. */
  placed: Set<number>;
}

interface Ending {
  exitedNonZero: boolean;
  /** Tests ran, and no verdict followed. */
  hasDied: boolean;
}

const wordsOf = (body: string): string =>
  (
    body
      .replace(/(?<![^\s/])[^\s/]*\//g, '')
      .toLowerCase()
      .match(/[a-z]{2,}/g) ?? []
  ).join(' ');

/**
 * `read` are the lines of the run, and `unread` those of a CI log around it. The first errors of the run stay, and so
 * do the first of the whole log. So does the last error of a run that died before it gave a verdict.
 */
export function findVital(read: readonly Line[], unread: readonly Line[], { exitedNonZero, hasDied }: Ending): Vital {
  const saysError = (body: string): boolean => (exitedNonZero ? ERROR_IN_PASSING : PLAIN_ERROR).test(body);
  const candidates = (lines: readonly Line[]): Line[] => lines.filter(({ body }) => MAY_BE_VITAL.test(body));
  const own = candidates(read);
  const all = [...own, ...candidates(unread)].sort((a, b) => a.index - b.index);
  const last = hasDied ? own.findLast(({ body }) => isError(body, PLAIN_ERROR.test(body))) : undefined;
  const lines = [
    ...(last ? [last.index] : []),
    ...firstDistinct(own, (body) => isError(body, FAILURE.test(body)), errorWordsOf),
    ...firstDistinct(all, (body) => isError(body, saysError(body)), errorWordsOf),
    ...firstDistinct(own, (body) => VALUE.test(body), wordsOf),
  ];
  const placed = firstDistinct(own, (body) => isError(body, FAILURE.test(body) && LOCATION.test(body)), wordsOf);
  return { lines: new Set(lines), placed: new Set(placed) };
}

const isError = (body: string, looksSo: boolean): boolean => looksSo && !SUCCESS_WORD.test(body);

const errorWordsOf = (body: string): string => WORDS_OF_AN_ERROR.exec(wordsOf(body))?.[0] ?? '';

/** The indexes of the first lines that `accepts` takes, one for each key. */
function firstDistinct(
  lines: readonly Line[],
  accepts: (body: string) => boolean,
  keyOf: (body: string) => string,
): number[] {
  const firsts = new Map<string, number>();
  for (const { body, index } of lines) {
    const key = accepts(body) ? keyOf(body) : '';
    if (key !== '' && !firsts.has(key)) firsts.set(key, index);
    if (firsts.size === FIRST_DISTINCT) break;
  }
  return [...firsts.values()];
}

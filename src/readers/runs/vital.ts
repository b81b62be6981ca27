// The lines that stay whatever their role: the first distinct errors, the first distinct values, and where they are.
import type { Line } from '../../model/line.js';
import { ERROR_WORD, FAILURE, LOCATION, SUCCESS_WORD } from '../signals.js';
import { VALUE } from './failure.js';

/** Ten of each are promised. Two more allow for lines that a reader would count as one. */
const FIRST_DISTINCT = 12;
const NONE_COUNTED = /\b(?:errors|failures):? 0\b|\b0 (?:errors|failures)\b/gi;
/** Errors are told apart by their first words, so that two which differ only in a number or a path count once. */
const WORDS_OF_AN_ERROR = /(?:error|fail|fatal|panic|exception)[a-z]*(?: [a-z]+){0,5}/;
const MAY_BE_VITAL = /error|fail|fatal|panic|except|assert|expected|received|actual|got|want|left|right/i;

export interface Vital {
  /** Lines that are shown, by their index. */
  lines: Set<number>;
  /** Those of them that are errors, and not values. */
  errors: Set<number>;
  /** Errors whose place is shown, though their message may be said once for several. */
  placed: Set<number>;
}

const wordsOf = (body: string): string =>
  (
    body
      .replace(/(?<![^\s/])[^\s/]*\//g, '')
      .toLowerCase()
      .match(/[a-z]{2,}/g) ?? []
  ).join(' ');

class FirstDistinct {
  readonly indexes: number[] = [];
  private readonly seen = new Set<string>();

  get isFull(): boolean {
    return this.seen.size >= FIRST_DISTINCT;
  }

  offer(key: string | undefined, { index }: Line): void {
    if (!key || this.isFull || this.seen.has(key)) return;
    this.seen.add(key);
    this.indexes.push(index);
  }
}

/** Without a failing status, only lines that are unmistakably errors count. */
export function findVital(lines: readonly Line[], exitedNonZero: boolean): Vital {
  const [errors, values, places] = [new FirstDistinct(), new FirstDistinct(), new FirstDistinct()];
  for (const line of lines) {
    const { body } = line;
    if (!MAY_BE_VITAL.test(body)) continue;
    if (!values.isFull && VALUE.test(body)) values.offer(wordsOf(body), line);
    if (errors.isFull && places.isFull) continue;
    const isSure = FAILURE.test(body);
    const isError = isSure || (exitedNonZero && ERROR_WORD.test(body.replace(NONE_COUNTED, '')));
    if (!isError || SUCCESS_WORD.test(body)) continue;
    const words = wordsOf(body);
    errors.offer(WORDS_OF_AN_ERROR.exec(words)?.[0], line);
    if (isSure && LOCATION.test(body)) places.offer(words, line);
  }
  return {
    lines: new Set([...errors.indexes, ...values.indexes]),
    errors: new Set(errors.indexes),
    placed: new Set(places.indexes),
  };
}

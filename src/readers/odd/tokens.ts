// Cuts a text into words and numbers, and the shape of punctuation around them. It runs on every line of a log, so it
// makes no strings: tokens are hashes, in arrays that each scan fills anew.

/** What comes later in a longer text is not compared. */
const MAX_TOKENS = 256;

const SPACE = 0;
const PUNCTUATION = 1;
const DIGIT = 2;
const LETTER = 3;
const IDEOGRAPH = 4;
const ASCII_CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/\d/.test(character)) return DIGIT;
  if (/\w/.test(character)) return LETTER;
  return code <= 0x20 ? SPACE : PUNCTUATION;
});

function classOf(code: number): number {
  if (code < 0x80) return ASCII_CLASSES[code] as number;
  if (code < 0x2000) return LETTER;
  // Chinese and Japanese have no spaces, so each character is a word. So is a symbol such as a tick.
  return IDEOGRAPH;
}

const HYPHEN = 0x2d;
const DOT = 0x2e;
const SLASH = 0x2f;
const COLON = 0x3a;
const CAPITAL_T = 0x54;
const QUANTITY = /^-?\d+(?:\.\d+)?(?:e-?\d+)?(?:[kKMG]i?B?|[a-zB]{0,3})$/;
const UNITS: Record<string, number> = { k: 1e3, K: 1e3, M: 1e6, G: 1e9 };
/** A longer token is a time or an id. */
const MAX_QUANTITY_LENGTH = 18;

/** Hashes stay small enough for a `Map` to hold them unboxed. */
export const mix = (hash: number, value: number): number => Math.imul(hash ^ (hash >>> 13) ^ value, 0x01000193) >> 1;

export class Tokens {
  count = 0;
  /** Equal for `took 12ms (cached)` and `read 7 (slow)`. */
  shape = 0;
  readonly hashes = new Int32Array(MAX_TOKENS);
  readonly hasDigit = new Uint8Array(MAX_TOKENS);
  private readonly starts = new Int32Array(MAX_TOKENS);
  private readonly ends = new Int32Array(MAX_TOKENS);
  /** The value of a token that is all digits, and otherwise -1. */
  private readonly integers = new Float64Array(MAX_TOKENS);
  private text = '';

  scan(text: string): void {
    this.text = text;
    this.count = 0;
    let shape = 1;
    for (let at = 0; at < text.length && this.count < MAX_TOKENS; ) {
      const code = text.charCodeAt(at);
      const kind = classOf(code);
      if (kind === SPACE) at++;
      else if (kind === PUNCTUATION && !(code === HYPHEN && this.classAt(at + 1) === DIGIT)) {
        shape = mix(shape, code);
        at++;
      } else {
        shape = mix(shape, 0x100);
        at = this.readToken(at, kind);
      }
    }
    this.shape = shape;
  }

  textOf(index: number): string {
    return this.text.slice(this.starts[index], this.ends[index]);
  }

  /** The token as a number, with `4K` above `900` and `2s` above `30ms`. NaN for a word, a time or an id. */
  numberOf(index: number): number {
    const integer = this.integers[index] as number;
    if (integer >= 0) return integer;
    const length = (this.ends[index] as number) - (this.starts[index] as number);
    if (!this.hasDigit[index] || length > MAX_QUANTITY_LENGTH) return Number.NaN;
    const token = this.textOf(index);
    if (!QUANTITY.test(token)) return Number.NaN;
    if (token.endsWith('ms')) return Number.parseFloat(token) / 1000;
    return Number.parseFloat(token) * (UNITS[/[kKMG]/.exec(token)?.[0] ?? ''] ?? 1);
  }

  private classAt(at: number): number {
    return at < this.text.length ? classOf(this.text.charCodeAt(at)) : SPACE;
  }

  /** `web-7f9c`, `-0.5`, `10.0.0.7`, `0/1` and `2027-01-02T10:00:00Z` are one token each. Returns where it ends. */
  private readToken(start: number, firstKind: number): number {
    const { text } = this;
    const first = text.charCodeAt(start);
    let hash = mix(7, first);
    let hasDigit = firstKind === DIGIT;
    let isNumeric = firstKind !== LETTER;
    let integer = hasDigit ? first - 0x30 : -1;
    let isTime = false;
    let hasDot = false;
    let end = start + 1;
    for (; end < text.length && firstKind !== IDEOGRAPH; end++) {
      const code = text.charCodeAt(end);
      const kind = classOf(code);
      if (kind === DIGIT) {
        hasDigit = true;
        if (integer >= 0) integer = integer * 10 + code - 0x30;
      } else {
        if (kind === LETTER) isNumeric &&= code === CAPITAL_T;
        else if (kind !== PUNCTUATION || !this.joins(code, end, isNumeric, hasDot)) break;
        integer = -1;
        isTime ||= code === COLON;
        hasDot ||= code === DOT;
      }
      hash = mix(hash, code);
    }
    const index = this.count++;
    // The last minute of a log is rare, but no time is odd.
    this.hashes[index] = isTime ? 0 : hash;
    this.hasDigit[index] = Number(hasDigit);
    this.integers[index] = integer;
    this.starts[index] = start;
    this.ends[index] = end;
    return end;
  }

  private joins(code: number, at: number, isNumeric: boolean, hasDot: boolean): boolean {
    // `5.0.0-beta` has another shape than `5.0.0`.
    if (code === HYPHEN && hasDot && isNumeric) return false;
    if (code === HYPHEN) return this.classAt(at + 1) === DIGIT || this.classAt(at + 1) === LETTER;
    return isNumeric && (code === DOT || code === COLON || code === SLASH) && this.classAt(at + 1) === DIGIT;
  }
}

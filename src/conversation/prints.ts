// A print stands for a line of text: equal prints mean equal lines. Stored state holds prints and never the lines.
import crypto from 'node:crypto';

export type Print = string;
export type Printer = (text: string) => Print;

/** 48 bits. A changed line passes for the one that it replaced about once in 10^14 changes. */
const PRINT_LENGTH = 8;

/** For state that never leaves memory, where the text itself is the quickest proof. */
export const plainPrinter: Printer = (text) => text;

export const KEY_LENGTH = 32;

export const newKey = (): string => crypto.randomBytes(KEY_LENGTH).toString('base64').slice(0, KEY_LENGTH);

/** With a key for each conversation, no table of known lines helps to read the prints, and no file can be made to collide. */
export function keyedPrinter(key: string): Printer {
  const { hash, createHash } = crypto;
  // The one-step form takes half the time, and came with Node 20.12.
  const sha256 = (text: string): string =>
    hash?.('sha256', text, 'base64') ?? createHash('sha256').update(text).digest('base64');
  const known = new Map<string, Print>();
  return (text) => {
    const print = known.get(text) ?? sha256(key + text).slice(0, PRINT_LENGTH);
    known.set(text, print);
    return print;
  };
}

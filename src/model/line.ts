import type { Mechanism } from './mechanisms.js';

/** One line of an output. No step changes a line: unwrapping returns a new one with the same `index`. */
export interface Line {
  /** Its place among the lines that were read, from 0. */
  readonly index: number;
  /** Its number in the raw output, from 1. Numbers jump where lines were skimmed or passed over. */
  readonly number: number;
  /** Its bytes in the raw output, newline included. `end` is exclusive. */
  readonly start: number;
  readonly end: number;
  /** What is shown for it, without its lane and its newline. */
  readonly text: string;
  /** What patterns read: `text` with no terminal codes or trailing space, cut to 500 characters. */
  readonly body: string;
  /** The prefix that says which package, job or container printed it, such as `web:test: `. Usually empty. */
  readonly lane: string;
  /** Set when the lane and the text together are not the raw bytes. */
  readonly changed?: { readonly mechanism: Mechanism; readonly lossy: boolean };
}

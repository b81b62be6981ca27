import type { Fold, Reading } from '../model/block.js';
import type { Call } from '../model/call.js';
import type { Line } from '../model/line.js';
import type { Mechanism } from '../model/mechanisms.js';
import type { Part } from '../model/part.js';
import type { Rule } from '../model/rule.js';
import type { Wrapping } from '../unwrap/unwrap.js';

/** What a reader may know about the call. Budgets are not among it. */
export interface Context {
  readonly call: Call;
  /** The parts of the shell line that may have printed these lines. */
  readonly parts: readonly Part[];
  readonly rules: readonly Rule[];
  /** False only when the status proves success. */
  readonly mayHaveFailed: boolean;
  /** Most lines of a huge output were never read, so a count of lines is only a lower bound. */
  readonly skimmed: boolean;
  /** The first line after the section that is not blank. */
  readonly next?: Line;
  allows(mechanism: Mechanism): boolean;
  /** A log that is inside a JSON string, shortened like any other to about `size` characters. */
  reduceEmbedded(log: string, size: number): string;
}

/** Parses one type of output into blocks. It says what each block is and how it can be shortened, never how much fits. */
export interface Reader {
  readonly type: string;
  /** What is peeled off the lines before `read` gets them. */
  readonly wrapping: Wrapping;
  /** Default: none, since the lines may be source. */
  readonly folds?: readonly Fold[];
  /** Lines that are in none of the blocks are kept. */
  read(lines: readonly Line[], context: Context): Pick<Reading, 'blocks' | 'budget' | 'allowance'>;
}

/** Picks out the runs of neighbouring lines that are positively of one type, whatever surrounds them. */
export interface Finder {
  readonly reader: Reader;
  find(lines: readonly Line[], context: Context): (readonly Line[])[];
}

/** Neighbouring lines that one reader reads. */
export interface Section {
  readonly reader: Reader;
  readonly lines: readonly Line[];
  readonly parts: readonly Part[];
  readonly next?: Line;
}

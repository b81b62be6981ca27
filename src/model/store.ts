/** First and last line, counted from 1. */
export type LineRange = [first: number, last: number];

export const ID_LENGTH = 12;

/** What became of a block, or of `count` neighbouring blocks of one kind, from line `first` to line `last`. */
export interface Fate {
  first: number;
  last: number;
  count: number;
  /** The reader's type. */
  type: string;
  kind: string;
  tier: string;
  form: string;
  reason: string;
}

export interface StoredOutput {
  output: Buffer;
  /** The lines that were not shown whole. */
  omitted: LineRange[];
  /** The size of what was shown instead, in bytes. */
  shownBytes: number;
  /** The shell line, or the tool's name. */
  command: string;
  /** Tells calls apart whose commands look alike once their secrets are gone. */
  callKey?: string;
  fates?: Fate[];
}

/** Where raw output is kept for recall. It is injected, so that a replay writes nothing. */
export interface Store {
  /** Returns the id to recall it by, or undefined when it could not be kept. */
  save(entry: StoredOutput): string | undefined;
  /** The command that an agent types before the id. Default: `rclm recall`. */
  recallCommand?: string;
}

export interface ArchiveBounds {
  maxDays: number;
  maxBytes: number;
  /** Past this, one output streams through unreduced. */
  maxOutputBytes: number;
}

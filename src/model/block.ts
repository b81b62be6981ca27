import type { Line } from './line.js';
import type { Mechanism } from './mechanisms.js';

/**
 * How much a form is wanted.
 * - `must`: it is always shown.
 * - `needed`: it is shown whatever the budget, as long as the host would not cut the output.
 * - `should`: it is shown while the output is within twice the budget.
 * - `may`: it is shown while the output is within the budget.
 * - `routine`: it is left out, unless it is too small to be worth a mark or a shown block needs it as its heading.
 */
export const TIERS = ['must', 'needed', 'should', 'may', 'routine'] as const;
export type Tier = (typeof TIERS)[number];

export type BudgetName = 'success' | 'failure' | 'log' | 'search' | 'listing' | 'answer';

/** Text that stands for some lines: a fold of them, or a mark that names or counts them. */
export interface Rewrite {
  /** Without a final newline. Empty when another row speaks for these lines. */
  readonly text: string;
  /** They need not be neighbours. None, for a heading or a note that is only inserted. */
  readonly lines: readonly Line[];
  /** Where the text stands. Default: in the place of its first line. */
  readonly before?: Line;
  readonly after?: Line;
  /** When this is switched off, the lines are shown instead. */
  readonly mechanism: Mechanism;
  /** Its lines lie among lines that are shown, such as a file's other hits, so they are part of no gap. */
  readonly amongShown?: boolean;
  /** Whether it leaves information out. */
  readonly lossy: boolean;
}

export type Row = Line | Rewrite;

/** One way to show a block. The block's lines that no row stands for go behind a gap's mark. */
export interface Form {
  /** A word or two for `rclm explain`: "whole", "core", "name". */
  readonly name: string;
  readonly tier: Tier;
  /** The selector reads a block's forms from the smallest up, so a form that is dear to build may use a getter. */
  readonly rows: readonly Row[];
  /** What leaves the other lines out. Default: `ranking`. When it is switched off, the next larger form is used. */
  readonly mechanism?: Mechanism;
}

/** A thing that an engineer would name: a failed test, a hunk, a commit, a row, a run of passes. */
export interface Block {
  /** In lower-case words: "failed test", "outcome", "hunk". */
  readonly kind: string;
  /** In order, and in no other block. They need not be neighbours. None, for a heading that is only inserted. */
  readonly lines: readonly Line[];
  /** The block that it belongs under. That one is shown, in its smallest form at least, whenever this one is. */
  readonly heading?: Block;
  /** Why it has its tiers, in plain words. */
  readonly reason: string;
  /** From the whole down to the smallest. The first leaves nothing out, and no form is wanted less than a larger one. */
  readonly forms: readonly [Form, ...Form[]];
  /** What leaves all of it out. Default: `routine` for a routine block, else `ranking`. */
  readonly mechanism?: Mechanism;
  /** The budget that it is paid from, where that is not its reader's. */
  readonly budget?: BudgetName;
  /** For a failure, the lines that name it and say what went wrong. */
  readonly gist?: readonly Line[];
  /** What a gap's mark counts in place of lines: `noun` is singular, and each of `items` is the first line of one. */
  readonly counts?: { readonly noun: string; readonly items: readonly Line[] };
}

/** The lossless folds that may run over the lines that are shown. Distant repeats fold only along with `repeats`. */
export const EVERY_FOLD = ['repeats', 'distant repeats', 'padding', 'prefixes'] as const;
export type Fold = (typeof EVERY_FOLD)[number];

/** What a reader made of a section of the output. */
export interface Reading {
  /** The type of output, for `rclm explain`. */
  readonly type: string;
  /** Within a tier, earlier blocks are served first, so this is the order of preference and not that of the output. */
  readonly blocks: readonly Block[];
  readonly budget: BudgetName;
  /** Characters that the budget does not pay for, such as the names of the files that have hits. */
  readonly allowance?: number;
  readonly folds?: readonly Fold[];
}

/** What the selector decided for one block. */
export interface Choice {
  readonly type: string;
  readonly block: Block;
  /** Absent when the block is left out. */
  readonly form?: Form;
}

export const isRewrite = (row: Row): row is Rewrite => 'lines' in row;

export const tierOf = ({ forms }: Block): Tier => (forms.at(-1) as Form).tier;

export function omittedBy(block: Block): Mechanism {
  return block.mechanism ?? (tierOf(block) === 'routine' ? 'routine' : 'ranking');
}

// Part of the library's types, so it imports nothing.

export type ToolKind = 'shell' | 'read' | 'edit' | 'search' | 'list' | 'other';

export const STEPS = ['reduce', 'toon', 'extract', 'summarize'] as const;
export type StepName = (typeof STEPS)[number];

export interface Thresholds {
  /** No step runs on a history with fewer tokens. Default: 0. */
  minRequestTokens: number;
  /** No step runs on a history with fewer messages. Default: 0. */
  minMessages: number;
  /** A tool result with fewer tokens stays as it is. Default: 0. */
  minResultTokens: number;
  /** `extract` takes results that still have this many tokens after the other steps. Default: 1000. */
  extractTokens: number;
  /** `summarize` needs a middle of this many tokens. Default: 500. */
  summarizeTokens: number;
  /** A summary is reused until this many more tokens could be summarized. Default: 6000. */
  resummarizeTokens: number;
  /** The fewest messages that `summarize` keeps at the end. Default: 3. */
  keepLast: number;
  /** The most tokens of history in one request to the model. Default: 16000. */
  windowTokens: number;
  /** The seconds that each model step may take. Default: 120. */
  timeout: number;
}

export interface CompactOptions extends Partial<Thresholds> {
  /** Default: `reduce` and `toon`. They run in a fixed order. */
  steps?: readonly StepName[];
  /** `off` adds no recall notes and archives nothing. Unless `steps` is given, it then leaves nothing out. */
  markers?: 'on' | 'off';
  /** The kind of each tool that rclm does not know by name. */
  tools?: Readonly<Record<string, ToolKind>>;
  /** The OpenAI-compatible endpoint for `extract` and `summarize`. There is no default. */
  baseUrl?: string;
  model?: string;
}

export interface StepReport {
  /** `pointers` is the part of `reduce` that runs last. `thresholds` is reported only when they were skipped. */
  step: StepName | 'pointers' | 'thresholds';
  outcome: 'applied' | 'unchanged' | 'undone';
  /** What it did, or why not. */
  detail: string;
}

import type { Conversation } from './conversation.js';

/** Where rclm finds its settings and keeps its archive. */
export interface Place {
  /** Default: `process.env`. */
  env?: Record<string, string | undefined>;
  /** The project's directory. Default: the working directory. */
  cwd?: string;
}

export interface ReduceOptions extends Place {
  /** Lets the text refer to what this agent was shown before. */
  conversation?: Conversation;
  /** Only fold: leave no information out. */
  lossless?: boolean;
}

export interface Shortened {
  /** What to show the model, notes included. */
  text: string;
  /** Recalls the original. Absent when `text` is the original, or differs only in its line numbers. */
  id?: string;
}

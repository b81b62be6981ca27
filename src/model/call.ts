import type { Habits } from './habits.js';
import type { HostTraits } from './host.js';
import type { Plan } from './plan.js';

export const CALL_KINDS = ['shell', 'read', 'edit', 'search', 'list', 'other'] as const;
export type CallKind = (typeof CALL_KINDS)[number];

/** Up to this size JSON stays valid, with every value as written, whoever reads it. */
export const WHOLE_JSON_SIZE = 8000;

/** One use of a tool by an agent. Its output travels beside it, as bytes. */
export interface Call {
  kind: CallKind;
  /** The shell line, for `shell`. */
  command?: string;
  /** For a script that calls tools: each command that it runs. Undefined stands for one that it computes. */
  commands?: readonly (string | undefined)[];
  /** The line's plan, when the caller has already made it. */
  plan?: Plan;
  /** Null or absent when unknown, which is not success. */
  exit?: number | null;
  /** Absent for an agent that rclm does not know. */
  host?: HostTraits;
  /** For an unknown agent: the habits of the host that has a tool of this name. */
  habits?: Habits;
  /** The host's name, its name for the tool, and the call's arguments. */
  agent?: string;
  tool?: string;
  input?: unknown;
  /** Set when a program may be the reader: JSON then stays valid and whole at any size. */
  mayBeParsed?: boolean;
  /** Set when the reducers have already run on this text, so that only the stateful stages are left. */
  alreadyReduced?: boolean;
  /** The most characters that the host shows without cutting. */
  cap?: number;
  /** Set when the output continues a running command's earlier output. */
  continues?: Continuation;
}

export interface Continuation {
  /** The number of the output's first line, counted from the start of the run. */
  firstLine: number;
  /** The latest whole lines that were printed with nothing left out, for folding repeats across flushes. */
  earlier: Buffer;
}

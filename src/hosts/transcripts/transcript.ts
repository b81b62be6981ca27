import type { Call } from '../../model/call.js';

/** A tool's result, as the agent got it. */
export interface Result {
  type: 'result';
  call: Call & { agent: string; tool: string };
  /** What the tool printed. It may be empty; a result that was never recorded has no step. */
  output: string;
  /** The host's own words around the output, which rclm does not change. */
  frame: string;
  hasImage: boolean;
  /** The host's id for the call, which a fork of the conversation keeps. Absent where the format has none. */
  id?: string;
}

export type Step =
  | Result
  /** The agent's words and the arguments of its calls. */
  | { type: 'wrote'; text: string }
  /** What the user or the host said to it. */
  | { type: 'told'; text: string }
  | { type: 'compaction' };

/** One agent's conversation, whichever host recorded it. A sub-agent has its own. */
export interface Transcript {
  host: string;
  steps: Step[];
  /** Calls whose result is not in the record. */
  missingResults: number;
  /** Whether the format names the model, and this record does not. */
  lacksModel: boolean;
  /** In milliseconds. Absent where the format has no times. */
  lastActive?: number;
}

/** Whether this step opens a response of the model. */
export function startsTurn(steps: readonly Step[], at: number): boolean {
  return steps[at]?.type === 'wrote' && steps[at - 1]?.type !== 'wrote';
}

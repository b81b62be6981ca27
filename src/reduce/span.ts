import type { Call } from '../model/call.js';
import type { Mechanism } from '../model/mechanisms.js';
import type { Part } from '../model/part.js';
import type { Budgets, Settings } from '../settings/settings.js';
import type { Line } from './lines.js';

/** What every reducer may know about the call. */
export interface Job {
  call: Call;
  settings: Settings;
  allows(mechanism: Mechanism): boolean;
  /** False only when the status proves success. */
  mayHaveFailed: boolean;
  /** Most lines of a huge output were never read, so a count of them is only a lower bound. */
  skimmed: boolean;
}

export type SpanType =
  'exact' | 'run' | 'routine' | 'answer' | 'json' | 'search' | 'listing' | 'table' | 'sql' | 'diff' | 'history';

/** Neighbouring lines that one reducer reads. */
export interface Span {
  type: SpanType;
  lines: Line[];
  /** The parts of the line that may have printed it. */
  parts: Part[];
  /** The output's next line. */
  next?: Line;
  /** Its share of its type's budget, when the output has several such spans. */
  share: number;
  /** The characters that the host's cap leaves it. */
  room: number;
}

export interface Budget {
  /** What ordinary lines may fill. */
  soft: number;
  /** What essential lines may fill. */
  hard: number;
}

export type Reducer = (span: Span, job: Job) => void;

/** Cutting an answer is only worth its risk if it goes clearly below the size that is kept whole. */
export const CUT_SHARE = 0.75;

/** No span is squeezed below this by sharing: a failure needs its message and its location. */
const MIN_SHARED_BUDGET = 1500;

export function budgetOf(
  { type, parts, share, room }: Span,
  { settings }: Job,
  name: keyof Budgets,
  stretch = 1,
): Budget {
  // A listing or table that a script prints is still its answer.
  const isGuessed = (name === 'listing' || name === 'search') && !parts.some(({ output }) => output === type);
  const whole = settings.budgets[isGuessed ? 'answer' : name];
  const soft = Math.max(whole * share, Math.min(whole, MIN_SHARED_BUDGET));
  return { soft: Math.min(soft, room), hard: Math.min(soft * stretch, room) };
}

/** What a tool that rclm does not know replies may be instructions or a report, which have no routine middle. */
export const isUnknownReply = ({ parts }: Span, { call }: Job): boolean =>
  call.kind === 'other' && !parts.some(({ rule }) => rule);

import type { Invocation } from '../../model/command-line.js';
import { numberFlag, parseNumber } from '../flags.js';

export interface CostModel {
  /** As multiples of the price of fresh input. */
  cacheReadRate: number;
  cacheWriteRate: number;
  /** The system prompt and tool definitions, which transcripts mostly lack. */
  promptTokens: number;
}

export interface ReplayOptions {
  /** Whether the eligibility gates are off. */
  all: boolean;
  minTurns: number;
  minCalls: number;
  compare: boolean;
  /** The lengths of the rolling windows, and how many of its latest conversations each takes. */
  days: number[];
  windowSize: number;
  show: number;
  /** What the extra turn of a recall costs, on top of what it brings back. */
  turnTokens: number;
  cost: CostModel;
  now: number;
}

export function readReplayOptions(flags: Invocation['flags']): ReplayOptions {
  const days = flags.days === undefined ? [] : String(flags.days).split(',');
  const rate = { most: 100, fractions: true };
  return {
    all: flags.all === true,
    minTurns: numberFlag(flags, '--min-turns', 10),
    minCalls: numberFlag(flags, '--min-calls', 10),
    compare: flags.compare === true,
    days: days.map((length) => parseNumber('--days', length.trim(), { least: 1 })),
    windowSize: numberFlag(flags, '--window-size', Number.POSITIVE_INFINITY, { least: 1 }),
    show: numberFlag(flags, '--show', 0, { most: 1000 }),
    turnTokens: numberFlag(flags, '--turn-tokens', 1000),
    cost: {
      cacheReadRate: numberFlag(flags, '--cache-read-rate', 0.1, rate),
      cacheWriteRate: numberFlag(flags, '--cache-write-rate', 1.25, rate),
      promptTokens: numberFlag(flags, '--prompt-tokens', 15_000),
    },
    now: Date.now(),
  };
}

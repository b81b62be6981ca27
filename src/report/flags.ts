import type { Invocation } from '../model/command-line.js';
import { UsageError } from '../usage-error.js';
import { wholeNumber } from '../whole-number.js';

interface Range {
  least?: number;
  most?: number;
  fractions?: boolean;
}

/** The value of a flag such as `--min-turns`, or `fallback` when it is not given. */
export function numberFlag(flags: Invocation['flags'], flag: string, fallback: number, range?: Range): number {
  const given = flags[flag.slice(2).replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase())];
  return given === undefined ? fallback : parseNumber(flag, String(given), range);
}

export function parseNumber(
  flag: string,
  given: string,
  { least = 0, most = Infinity, fractions }: Range = {},
): number {
  const value = fractions ? Number(/^\d*\.?\d+$/.exec(given)?.[0]) : wholeNumber(flag, given);
  if (value !== undefined && value >= least && value <= most) return value;
  const bounds = Number.isFinite(most) ? `from ${least} to ${most}` : `of at least ${least}`;
  throw new UsageError(`${flag} must be a number ${bounds}, got "${given}"`);
}

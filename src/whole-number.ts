import type { Invocation } from './model/command-line.js';
import { UsageError } from './usage-error.js';

/** A flag's value as a number, or undefined when the flag was not given. */
export function wholeNumber(name: string, value: Invocation['flags'][string]): number | undefined {
  if (value === undefined) return undefined;
  if (!/^\d{1,15}$/.test(String(value))) throw new UsageError(`${name} must be a whole number, got "${value}"`);
  return Number(value);
}

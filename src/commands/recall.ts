import { fstatSync } from 'node:fs';
import { recall } from '../archive/recall.js';
import { print } from '../capture/outlet.js';
import { isSamePlace, isTerminal, leadsToLauncher, readerOf } from '../capture/reader.js';
import { bypassAdvice } from '../hosts/current.js';
import type { Invocation } from '../model/command-line.js';
import type { LineRange } from '../model/store.js';
import { recordTakeBack } from '../stats/record.js';
import { UsageError } from '../usage-error.js';
import { wholeNumber } from '../whole-number.js';
import { openState } from './support/open-state.js';

export async function main({ operands, flags }: Invocation): Promise<number> {
  openState();
  const { id, bytes } = recall(operands.at(-1) ?? '', {
    lines: typeof flags.lines === 'string' ? parseLines(flags.lines) : undefined,
    grep: typeof flags.grep === 'string' ? parsePattern(flags.grep, flags.ignoreCase === true) : undefined,
    omitted: flags.omitted === true,
    start: wholeNumber('--start', flags.start),
    end: wholeNumber('--end', flags.end),
  });
  adviseOnBypass();
  await print(bytes);
  if (!goesIntoFile()) recordTakeBack({ env: process.env, shown: bytes, id });
  // An empty answer alone would look like a failure of the recall.
  if (bytes.length === 0) process.stderr.write(`rclm: ${whyEmpty(flags)}\n`);
  return 0;
}

/** An agent that recalls has missed something, so this is when it needs to know how to get an output whole. */
function adviseOnBypass(): void {
  const advice = bypassAdvice(process.env);
  if (!advice) return;
  // After `2>&1 | program` or `&> file`, the advice would become part of the recalled bytes.
  const joinsBytes = isSamePlace(1, 2) && !leadsToLauncher(1, process.env) && readerOf(1, process.env) === 'program';
  if (!joinsBytes) process.stderr.write(`[rclm: ${advice}]\n`);
}

/** No model reads that, so it costs no tokens. What goes into a pipe may still reach one, and is counted whole. */
function goesIntoFile(): boolean {
  const stats = fstatSync(1);
  if (stats.isCharacterDevice()) return !isTerminal(1);
  // Some hosts read a command's output from a file of their own.
  return stats.isFile() && readerOf(1, process.env) === 'program';
}

function parseLines(text: string): LineRange {
  const [, first, dash, last] = /^(\d+)(?:([-,:])(\d*))?$/.exec(text) ?? [];
  if (!first) throw new UsageError(`--lines must be A-B, A- or A, got "${text}"`);
  return [Number(first), dash ? Number(last || Infinity) : Number(first)];
}

function parsePattern(pattern: string, ignoreCase: boolean): RegExp {
  try {
    return new RegExp(pattern, ignoreCase ? 'i' : '');
  } catch (error) {
    throw new UsageError(`--grep: ${(error as Error).message}`);
  }
}

function whyEmpty({ grep, omitted, start, end }: Invocation['flags']): string {
  if (grep !== undefined) return `no line matches the JavaScript regular expression /${grep}/`;
  if (omitted) return 'nothing was left out there';
  return (start ?? end) ? 'there are no characters in that range' : 'the output is empty so far';
}

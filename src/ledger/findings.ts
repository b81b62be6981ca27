// The lines of an output that the ledger quotes.
import { stripVTControlCharacters } from 'node:util';
import { isError } from '../conversation/kept.js';
import type { Reduction } from '../model/pieces.js';
import type { Plan } from '../model/plan.js';

/** How much of each end of an output is searched. */
const END_BYTES = 32_000;
/** Many runners give the count and the verdict a line each: `Ran 12 tests in 0.3s`, then `OK`. */
const OUTCOME_LINES = 2;
const MAX_LINE = 500;

/** The runner's own summary, which clean-up lines may follow. */
export function outcomeOf({ output, choices = [] }: Reduction, { parts }: Plan): string {
  const read = choices.flatMap(({ block }) => (block.kind === 'outcome' ? block.lines : []));
  const inOrder = read.sort((a, b) => a.number - b.number).map(({ body }) => body);
  const lines = linesNearEnds(output);
  // No reader sees an output that is small, or that an earlier step has reduced. Its rule still knows the summary.
  const patterns = parts.flatMap(({ rule }) => (rule?.patterns.outcome ? [new RegExp(rule.patterns.outcome)] : []));
  const matched = lines.filter((line) => patterns.some((pattern) => pattern.test(line)));
  const outcome = (inOrder.length > 0 ? inOrder : matched).filter(hasWord);
  return (outcome.length > 0 ? outcome.slice(-OUTCOME_LINES) : lines.slice(-1)).map((line) => line.trim()).join('; ');
}

export function firstErrorOf({ output }: Reduction): string | undefined {
  const lines = linesNearEnds(output);
  return lines.find(isError) ?? lines.at(-1);
}

const hasWord = (line: string): boolean => /\w/.test(line);

function linesNearEnds(output: Buffer): string[] {
  const ends = output.length > 2 * END_BYTES ? [output.subarray(0, END_BYTES), output.subarray(-END_BYTES)] : [output];
  return stripVTControlCharacters(ends.join('\n'))
    .split('\n')
    .map((line) => line.slice(0, MAX_LINE).trimEnd())
    .filter((line) => hasWord(line) && !line.startsWith('[rclm '));
}

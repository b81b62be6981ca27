// Which lines of a file a shell line prints, where its words leave no doubt.
import { programName } from '../../model/names.js';
import { parseLine } from '../../plan/shell.js';

export interface LineRange {
  /** The number in the file of the first line, when the lines do not carry their own. */
  firstNumber?: number;
  /** How many lines are asked for from there. */
  lineCount?: number;
}

/** Readers that print one unbroken range, by their words joined with tabs. A file's name may follow. */
const RANGE_READERS = [
  /cat/,
  /head(?:\t-(?:n\t?)?(?<last>\d+))?/,
  /tail\t-n\t?\+(?<first>\d+)/,
  /sed\t-n\t(?<first>\d+),(?:(?<last>\d+)|\+\d+|\$)p/,
  /sed\t-n\t(?<first>\d+)p/,
  /awk\tNR *>= *(?<first>\d+) *&& *NR *<= *(?<last>\d+)/,
].map(({ source }) => new RegExp(`^${source}(?:\\t[^-\\t][^\\t]*)?$`));

export function rangeOf(command: string): LineRange {
  const [pipeline, ...others] = parseLine(command).pipelines.filter(({ stages }) => stages[0]?.argv[0] !== 'cd');
  if (!pipeline || pipeline.repeats || others.length > 0) return {};
  let [firstNumber, lineCount] = [1, Number.POSITIVE_INFINITY];
  for (const { argv } of pipeline.stages) {
    const words = [programName(argv[0] ?? ''), ...argv.slice(1)].join('\t');
    const match = RANGE_READERS.map((reader) => reader.exec(words)).find(Boolean);
    const { first = 1, last = Number.POSITIVE_INFINITY } = match?.groups ?? {};
    if (!match || Number(first) < 1) return {};
    firstNumber += Number(first) - 1;
    lineCount = Math.min(lineCount, Number(last)) - Number(first) + 1;
  }
  return { firstNumber, lineCount };
}

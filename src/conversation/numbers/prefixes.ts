// Tells the line numbers that a tool puts before a file's lines from digits that belong to the file.

/**
 * Who numbered the lines. `tool`: a host's read tool, whose numbers may have been thinned already. `cat`: a command
 * such as `nl` or `cat -n`. `grep`: a search that shows lines of context.
 */
export type Numbering = 'tool' | 'cat' | 'grep';

/** A thinned read keeps the numbers that are multiples of this, so that no line is over two lines from a number. */
export const NUMBERED_EVERY = 5;

export interface Prefix {
  number: number;
  /** What follows the number. */
  separator: string;
  /** How many characters the padding, the number and the separator take. */
  length: number;
}

const PREFIXES: Record<Numbering, RegExp> = {
  tool: /^ *(\d+)(\t|→|: |:(?=\n?$))/,
  cat: /^ *(\d+)(\t|: |:(?=\n?$))/,
  grep: /^ *(\d+)([\t:-])/,
};

/** The prefix of each line. Digits count as a line's number only where a neighbouring line counts on from them. */
export function prefixesOf(lines: readonly string[], numbering: Numbering): (Prefix | undefined)[] {
  const found: (Prefix | undefined)[] = [];
  for (const line of lines) {
    const previous = numbering === 'tool' ? found.at(-1) : undefined;
    found.push(writtenPrefix(line, numbering) ?? (previous && thinnedPrefix(line, previous)));
  }
  return found.map((prefix, at) => {
    if (!prefix) return undefined;
    const isInSequence = found[at - 1]?.number === prefix.number - 1 || found[at + 1]?.number === prefix.number + 1;
    return isInSequence ? prefix : undefined;
  });
}

function writtenPrefix(line: string, numbering: Numbering): Prefix | undefined {
  const [whole, digits, separator = ''] = PREFIXES[numbering].exec(line) ?? [];
  return whole ? { number: Number(digits), separator, length: whole.length } : undefined;
}

function thinnedPrefix(line: string, previous: Prefix): Prefix | undefined {
  const number = previous.number + 1;
  const { separator } = previous;
  const isThinned = number % NUMBERED_EVERY !== 0 && line.startsWith(separator);
  return isThinned ? { number, separator, length: separator.length } : undefined;
}

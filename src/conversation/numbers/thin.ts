// Line numbers are about a fifth of a read, and most of them can be counted from a neighbour's.
import { isUtf8 } from 'node:buffer';
import { SOURCE_FILE } from '../../model/names.js';
import type { Piece, Reduction, Verbatim } from '../../model/pieces.js';
import { type AgentCall, habitsOf } from '../input.js';
import { type Subject, subjectOf } from '../subject.js';
import { NUMBERED_EVERY, type Prefix, prefixesOf } from './prefixes.js';

/** `nl` and `cat -n` right-align a number in six columns, and add a tab. */
const PADDED_PREFIX_LENGTH = 7;

/** Gives the new form of the line at this index of the raw output. */
type Rewrite = (at: number, followsMark: boolean) => string;

/** The pieces, with fewer characters spent on the line numbers of those that show verbatim. */
export function thinNumbers(call: AgentCall, { output, pieces }: Reduction): Piece[] {
  const reachesModelAsItIs = call.numberedFrom === undefined && !call.mayBeParsed && !call.continues;
  if (!reachesModelAsItIs) return pieces;
  const subject = subjectOf(call);
  if ((subject.numbering !== 'tool' && !subject.numbersEveryFile) || !isUtf8(output)) return pieces;

  const lines = output.toString().split(/(?<=\n)/);
  const rewrite = subject.numbering === 'tool' ? thinning(lines, call, subject) : unpadding(lines);
  if (!rewrite) return pieces;
  return pieces.map((piece) => (piece.kind === 'verbatim' ? rewritten(piece, lines, rewrite) : piece));
}

function rewritten(piece: Verbatim, lines: readonly string[], rewrite: Rewrite): Piece {
  const first = piece.firstLine - 1;
  const before = lines.slice(first, first + piece.lineCount);
  const after = before.map((_, step) => rewrite(first + step, step === 0));
  if (after.every((line, step) => line === before[step])) return piece;
  return { ...piece, kind: 'rewritten', mechanism: 'line-numbers', lossy: false, text: after.join('') };
}

/** Every line keeps its separator, so "remove all up to the first tab" still gives the file's own text. */
function thinning(lines: readonly string[], call: AgentCall, subject: Subject): Rewrite | undefined {
  const prefixes = onlyRising(prefixesOf(lines, 'tool'));
  const first = prefixes.findIndex(Boolean);
  if (first < 0 || !areToolsOwn(lines[first] as string, call, subject)) return undefined;
  return (at, followsMark) => {
    const line = lines[at] as string;
    const prefix = prefixes[at];
    if (!prefix) return line;
    const { number, separator, length } = prefix;
    const startsSequence = followsMark || prefixes[at - 1]?.number !== number - 1;
    const shownNumber = startsSequence || number % NUMBERED_EVERY === 0 ? number : '';
    return `${shownNumber}${separator === '→' ? '\t' : separator}${line.slice(length)}`;
  };
}

/** A read goes down the file once. A list that starts again at 1 is in some text that the host has added. */
function onlyRising(prefixes: readonly (Prefix | undefined)[]): (Prefix | undefined)[] {
  let last = 0;
  return prefixes.map((prefix) => {
    if (!prefix || prefix.number <= last) return undefined;
    last = prefix.number;
    return prefix;
  });
}

/** An unknown tool may print a file bare, and the first column of `users.tsv` may count from 1 too. */
function areToolsOwn(firstLine: string, call: AgentCall, { file = '' }: Subject): boolean {
  if (habitsOf(call).reads === 'numbered') return true;
  return SOURCE_FILE.test(file) || /^ *\d+→/.test(firstLine);
}

/** The agent asked for these numbers, so they all stay. */
function unpadding(lines: readonly string[]): Rewrite {
  const prefixes = prefixesOf(lines, 'cat');
  return (at) => {
    const line = lines[at] as string;
    const isPadded = prefixes[at]?.length === PADDED_PREFIX_LENGTH && prefixes[at].separator === '\t';
    return isPadded ? line.replace(/^ +/, '') : line;
  };
}

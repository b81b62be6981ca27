// Programs that only start another command, whose output is that command's.
import type { Arguments } from './arguments.js';
import { findFlag } from './flags.js';

export interface Wrapped {
  /** The command inside, as words or as a shell line. */
  inner: string[] | string;
  assignments: Record<string, string>;
}

const ASSIGNMENT = /^(\w+)=(.*)/s;

/** Takes one wrapper off a command, or returns undefined when it has none. */
export function innerCommand(command: Arguments, stdinText?: string): Wrapped | undefined {
  const { wraps } = command.syntax;
  if (!wraps) return undefined;
  const words = innerWords(command);
  if (words.length === 0) {
    const readsInput = wraps.shell === 'word' && command.words.length === 1;
    return readsInput && stdinText ? { inner: stdinText, assignments: {} } : undefined;
  }
  const innerAt = command.argv.length - words.length;
  const ownFlags = command.flags.filter(({ at }) => at < innerAt);
  if (findFlag(ownFlags, wraps.unless)) return undefined;

  const ownWords = command.words.filter((_, index) => (command.positions[index] ?? 0) < innerAt);
  const assigned = ownWords.flatMap((word) => (ASSIGNMENT.test(word) ? [word.split(ASSIGNMENT).slice(1, 3)] : []));
  const line = wraps.shell === 'word' ? words[0] : words.join(' ');
  const inner = wraps.shell ? line : words;
  return inner ? { inner, assignments: Object.fromEntries(assigned) } : undefined;
}

/** The words from the inner command on. */
function innerWords({ argv, words, positions, flags, syntax }: Arguments): string[] {
  const { after, operands = 0 } = syntax.wraps ?? {};
  const skipped = syntax.command.length + operands;
  const start = positions.find((_, index) => index >= skipped && !ASSIGNMENT.test(words[index] ?? ''));
  if (after === undefined) return start === undefined ? [] : argv.slice(start);

  const flag = flags.find((candidate) => findFlag([candidate], after));
  if (flag?.name === '--') return argv.slice(flag.at + 1);
  // In `python run.py -m fast` the flag is the script's.
  const firstOperand = positions[skipped] ?? argv.length;
  if (!flag || flag.at > firstOperand) return [];
  return flag.takesValue ? [flag.value ?? '', ...argv.slice(flag.at + 1)] : argv.slice(firstOperand);
}

// Splits a command's words into flags and operands, the way that its program does.
import { programName } from '../model/names.js';
import type { Rule } from '../model/rule.js';
import type { Flag, Syntax } from '../model/syntax.js';
import { startsWithWords, wordMatches } from './words.js';

export interface PlacedFlag extends Flag {
  /** The position in `argv` of the last word that it takes up. */
  at: number;
  takesValue: boolean;
}

export interface Arguments {
  argv: readonly string[];
  /** The program's name, then its operands: ["git", "diff", "src"] for `/usr/bin/git -C x diff -U1 src`. */
  words: string[];
  /** The position in `argv` of each of `words`. */
  positions: number[];
  flags: PlacedFlag[];
  /** What the rules say about the command. `command` is that of the entry with `wraps` or `text`, if any. */
  syntax: Syntax;
}

export function readArguments(argv: readonly string[], rules: readonly Rule[]): Arguments {
  const program = programName(argv[0] ?? '');
  const entries = rules.flatMap(
    ({ syntax }) => syntax?.filter(({ command }) => wordMatches(command[0] ?? '', program)) ?? [],
  );
  const [words, positions] = [[program], [0]];
  let flags: PlacedFlag[] = [];
  let syntax = narrowed({ command: [] }, entries, words);
  let dashesAt: number | undefined;

  for (let at = 1; at < argv.length; at++) {
    const word = argv[at] as string;
    const isFlag = /^[-+]./.test(word);
    if (word === '--' && dashesAt === undefined) {
      dashesAt = at;
      flags.push({ name: word, at, takesValue: false });
    } else if (isFlag && dashesAt === undefined) {
      flags.push(...readFlags(argv, at, syntax));
      at = flags.at(-1)?.at ?? at;
    } else {
      // In `npm test -- --watch` the flag goes to the task. In `grep -- -c` it is a pattern.
      const isPassedOn = isFlag && !syntax.text && positions[1] === 1;
      if (isPassedOn) flags.push(...readFlags(argv, at, { command: [], longFlags: syntax.longFlags }));
      words.push(word);
      positions.push(at);
      const inner = narrowed(syntax, entries, words);
      // The `-c` of `git -c a=b grep` is no flag of `grep`'s.
      if (inner.values !== syntax.values) flags = flags.filter(({ takesValue }) => !takesValue);
      syntax = inner;
    }
  }
  return { argv, words, positions, flags, syntax };
}

/** Adds what is known about exactly these words. A subcommand's fields replace its program's. */
function narrowed(outer: Syntax, entries: readonly Syntax[], words: readonly string[]): Syntax {
  const own = entries.filter(({ command }) => command.length === words.length && startsWithWords(words, command));
  if (own.length === 0) return outer;
  const syntax = { ...outer };
  // The user's rules come first in the list, and win.
  for (const { command, ...fields } of own.toReversed()) {
    Object.assign(syntax, Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)));
    if (fields.wraps || fields.text) syntax.command = command;
  }
  const values = own.flatMap((entry) => entry.values ?? []);
  return values.length > 0 ? { ...syntax, values: values.join(' ') } : syntax;
}

/** The flags in the word at `at`: `--top=3` and `-size` are one, and `-rnA3` is `-r`, `-n` and `-A`. */
function readFlags(argv: readonly string[], at: number, { values, longFlags }: Syntax): PlacedFlag[] {
  const word = argv[at] as string;
  const next = argv[at + 1];
  const isListed = (name: string): boolean => ` ${values} `.includes(` ${name} `);
  const alone = (name: string): PlacedFlag => {
    const takesValue = isListed(name) && next !== undefined;
    return { name, value: next, at: takesValue ? at + 1 : at, takesValue };
  };
  const [name = word, value] = word.split(/=(.*)/s);
  const whole = value === undefined ? alone(word) : { name, value, at, takesValue: true };
  if (longFlags || isListed(word) || !/^-[A-Za-z\d]./.test(word) || /^-\d+$/.test(word)) return [whole];

  // The whole word is kept too, since a program without a rule may spell a long flag with one dash.
  const flags = [whole];
  for (let letter = 1; letter < word.length; letter++) {
    const short = `-${word[letter]}`;
    const rest = word.slice(letter + 1).replace(/^=/, '');
    if (rest === '') return [...flags, alone(short)];
    const isPlainlyValue = values === undefined && !/^[A-Za-z]+\d*$/.test(rest);
    const takesValue = isListed(short) || isListed(`${short}?`) || isPlainlyValue;
    flags.push({ name: short, value: rest, at, takesValue });
    if (takesValue) break;
  }
  return flags;
}

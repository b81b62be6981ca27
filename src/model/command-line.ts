export interface FlagSpec {
  /** As `cac` reads it: "--lines <range>", "-c <line>", "--json". */
  flag: string;
  help: string;
  /** What completion offers for the value: fixed words, or file names. */
  values?: readonly string[] | 'files';
}

export interface CommandSpec {
  /** Also the name of its file in `src/commands`, which exports `main`. */
  name: string;
  /** As `cac` reads them: "<id>", "[...paths]". */
  operands?: string;
  /** What completion offers for the first operand. */
  values?: readonly string[] | 'files' | 'commands';
  /** What follows the name in the help, where the operands do not say it. */
  usage?: string;
  help: string;
  flags?: readonly FlagSpec[];
  examples?: readonly string[];
  /** Called by hosts, not people: left out of help and completions. */
  hidden?: boolean;
}

/** A command's parsed words. Values stay as typed: an id such as 001e5 is never read as a number. */
export interface Invocation {
  operands: string[];
  /** By camel-cased long name, or by letter. */
  flags: Record<string, string | boolean | undefined>;
  /** The words after `--`, for a command that takes no operands. */
  rest: string[];
}

/** Resolves to the exit status. */
export type CommandMain = (invocation: Invocation) => number | Promise<number>;

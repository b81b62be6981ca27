// How a program reads its words. `docs/rules.md` describes each field. Flags are kept as one text, split by spaces.

export interface Syntax {
  /** The program and subcommands that it describes, as in a rule's `commands`. */
  command: string[];
  /** Flags that take a value. One that ends in `?` takes it only in the same word, as `-U3` does. */
  values?: string;
  /** `-abc` is one flag, not three. */
  longFlags?: boolean;
  /** A regular expression for an argument with which it prints a file. */
  readsIf?: string;
  /** It only looks at its input, so what it prints is no longer a file's text. */
  digests?: boolean;
  wraps?: Wrapper;
  text?: TextTool;
  guard?: Guard;
}

/** A program that starts another command, whose output is that command's. */
export interface Wrapper {
  /** Words between the flags and the command: a host, a container, a duration. */
  operands?: number;
  /** There is a command only after one of these flags, or `--`. */
  after?: string;
  /** With one of these flags it runs nothing. */
  unless?: string;
  /** A shell reads the command: its first word, or all its words joined. */
  shell?: 'word' | 'words';
  /** It may ask for a password or a confirmation. */
  prompts?: boolean;
  /** Its input becomes the command's arguments, not the command's input. */
  takesInput?: boolean;
}

export const TEXT_OPERANDS = ['files', 'script', 'pattern', 'copies', 'none'] as const;
export const LINE_EFFECTS = ['keeps', 'first', 'last', 'picks', 'sorts', 'merges', 'rewrites'] as const;

/** A program that prints the files that it is given, and otherwise filters its input. */
export interface TextTool {
  /** A `script` or a `pattern` comes before the files. `copies` are files that it writes its input to. */
  operands: (typeof TEXT_OPERANDS)[number];
  /** What it does to the lines of its input. */
  lines: (typeof LINE_EFFECTS)[number];
  /** Flags that give the script or the pattern, so that every operand is a file. */
  script?: string;
  /** Flags under which it works on bytes or NUL-ended records. */
  bytes?: string;
  /** Flags under which it counts, numbers or rewrites lines. */
  rewrites?: string;
  /** Flags under which it changes its files and prints nothing. */
  edits?: string;
  /** Other programs use its name for a subcommand that prints a file: `gsutil cat`. */
  lendsName?: boolean;
}

/** What a hook must know before it wraps a command, which hides the command from the host's own checks. */
export interface Guard {
  /** As a wrapper it runs the command here and as this user. As a filter it only reads its input. */
  harmlessAs?: 'wrapper' | 'filter';
  /** The program can change things far outside the project, so only these subcommands are wrapped. */
  only?: string[][];
  /** A regular expression for an argument that makes it start another program, write or erase. */
  actsIf?: string;
}

/** A flag as it was typed: `-A10` is `-A` with the value 10. */
export interface Flag {
  name: string;
  /** What follows it. That is its value only if the flag takes one. */
  value?: string;
}

import { SOURCE_FILE } from './names.js';
import type { OutputType, Rule } from './rule.js';
import type { Flag } from './syntax.js';

/** One pipeline of a line, and what reaches the reader from it. */
export interface Part {
  /** The words of the command that decides the output's type, without its wrappers. */
  argv: string[];
  /** The program's name, then the words that are neither flags nor their values. */
  words?: string[];
  flags?: Flag[];
  /** Set for a program that prints or searches the files that it is given. */
  textTool?: 'reader' | 'search';
  /** The files that a text tool opens. */
  files?: string[];
  /** What a search looks for. */
  sought?: string[];
  output: OutputType;
  /** The rule for that command. */
  rule?: Rule;
  /** Rules of wrappers that print lines of their own, such as `uv run`. */
  wrapperRules: Rule[];
  /** Why, when the rule alone does not say: "of the flag -z". */
  because?: string;
  finishes: boolean;
  unattended: boolean;
  /** The lines that it prints, when the shell line spells them out. */
  echoes?: string[];
  stdinText?: string;
  /** The agent picked these lines, by a pattern or a range, so none of them is routine. */
  picked?: boolean;
  /** `head`, `tail` or a range may have dropped some of its lines. */
  cut?: boolean;
  /** The most lines that it can print, where `head`, `tail` or a range says so. */
  maxLines?: number;
  /** Its output may come many times, or out of the line's order. */
  unordered?: boolean;
}

/** Output of these types is never changed. */
export function staysExact({ output }: Part): boolean {
  return output === 'read' || output === 'prose' || output === 'machine' || output === 'interactive';
}

/** It reads files that are not named like source, such as a job's `slurm-42.out`. */
export function mayReadProgress({ output, files = [] }: Part): boolean {
  return output === 'read' && files.length > 0 && !files.some((file) => SOURCE_FILE.test(file));
}

/** It may print a file's own lines: as they are, or in a diff. */
export const printsSource = (part: Part): boolean =>
  staysExact(part) || part.output === 'diff' || part.output === 'blame';

import type { Syntax } from './syntax.js';

/** What a command prints, and so which reducer reads it. */
export const OUTPUT_TYPES = {
  read: 'a file read, which stays exact',
  prose: 'text that was written to be read, which stays exact',
  machine: 'a machine format, which stays exact',
  interactive: 'an interactive program, which is left alone',
  silent: 'little or nothing',
  answer: "a program's own answer, kept whole unless it is huge or has a known tool's shape",
  json: 'JSON, which loses only whitespace unless it is large',
  search: 'search hits, with each path said once',
  listing: 'a list of files, with each directory said once',
  table: 'a table, which loses its padding',
  sql: 'SQL results, of which long row sets are sampled',
  diff: 'a diff, which keeps every changed line of hand-written files',
  history: 'commits, which keep their subjects and every changed line',
  blame: 'source with its commits, each said once for a run of lines',
  tests: 'a test run: the outcome and each distinct failure stay',
  diagnostics: 'diagnostics, grouped by message',
  progress: 'install or build progress: the outcome and each distinct error stay',
  log: 'a log, in which errors and rare lines outrank common ones',
} as const;
export type OutputType = keyof typeof OUTPUT_TYPES;

/** The types whose lines a rule's patterns label. */
export const TOOL_TYPES: readonly OutputType[] = ['tests', 'diagnostics', 'progress', 'log'];

/** In order of precedence: a line takes the first role that has a matching pattern. */
export const PATTERN_ROLES = [
  'listed',
  'report',
  'outcome',
  'failure',
  'warning',
  'detail',
  'heading',
  'printed',
  'passed',
  'banner',
  'routine',
  'quote',
  'screen',
] as const;
export type PatternRole = (typeof PATTERN_ROLES)[number];

/** A rule after validation: plain data, so that it can be stored as JSON. `docs/rules.md` describes each field. */
export interface Rule {
  name: string;
  about: string;
  /** Each command is its leading words; a word is alternatives split by `|`, with `*` for any text. */
  commands: string[][];
  output: OutputType;
  /** Known to end by itself, so its output can be held back until then. */
  finishes: boolean;
  /** Never pages, prompts or opens an editor, so it can be captured on a terminal. */
  unattended: boolean;
  /** Flags that change the output's type, and (`live`) flags that keep the program running. */
  flags: Partial<Record<OutputType | 'live', string[]>>;
  /** How programs read their words. Unlike the other fields, it adds to what other rules say. */
  syntax?: Syntax[];
  /** A regular expression for a line that only this tool prints. */
  detect?: string;
  /** One regular expression for each role. */
  patterns: Partial<Record<PatternRole, string>>;
  /** Where a user's rule came from. Absent for a built-in one. */
  source?: string;
}

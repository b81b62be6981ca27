/** How a host's own tools take their arguments and word their results. Each host fills it in its own folder. */
export interface Habits {
  /** Whether its read tool puts a number before each line. Absent when unknown. */
  reads?: 'numbered' | 'bare';
  /** Set when the `offset` of a bare read is the number of its first line, and not a count of skipped lines. */
  offsetCountsFromOne?: boolean;
  arguments?: Partial<ArgumentNames>;
  /** A notice that ends every result of a kind: its first line, and all of it. */
  notice?: { start: RegExp; whole: RegExp };
  echo?: EditEcho;
  boilerplate?: Boilerplate;
}

/** For each thing that a call may say, the names of the arguments that hold it. */
export interface ArgumentNames {
  path: string[];
  /** Where a command runs. */
  directory: string[];
  /** A list of several edits. */
  edits: string[];
  /** The whole text of a file that is written. */
  content: string[];
  before: string[];
  after: string[];
  /** Arguments that describe a call, and do not change its result. */
  incidental: string[];
}

/** How an edit tool shows the agent its own change. A plain unified diff needs no description. */
export interface EditEcho {
  /** The line after which excerpts of the edited file follow. */
  beforeExcerpts?: RegExp;
  /** The lines before and after a diff. */
  diffFrame?: readonly [start: string, end: string];
}

/** Text that a host puts in every result, and that tells the agent nothing. */
export interface Boilerplate {
  /** The lines that open every result. The rest applies only where they are found. */
  opening: RegExp;
  /** A command may print such lines itself, so in its result they are the host's only if this is near. */
  commandStatus: RegExp;
  /** Lines that explain a read. */
  inReads: RegExp;
  /** A hit or a file that the host lists as a line of JSON, as `grep` or `ls` would print it. */
  plainEntry(entry: Record<string, unknown>): string | undefined;
}

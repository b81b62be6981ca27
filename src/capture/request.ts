import type { Reading } from '../hosts/route.js';
import type { HostTraits } from '../model/host.js';
import type { Inherited } from './inherited.js';

export interface RunRequest extends Omit<Reading, 'line' | 'reader'>, Partial<Inherited> {
  /** A line for the shell, or a program and its arguments. */
  command: string | readonly string[];
  /** The line that decides how the output is reduced, where `command` is a host's script around it. */
  plannedLine?: string;
  env?: NodeJS.ProcessEnv;
  cwd?: string;

  /** The bypass: nothing is reduced. */
  raw?: boolean;
  lossless?: boolean;
  /** Gives the command a pseudo-terminal. */
  pty?: boolean;

  /** Who is known to read the output, even through a pipe or a file. Otherwise that is worked out. */
  reader?: Reading['reader'] | 'program';
  /** Nobody typed rclm: only a terminal or an agent's host gets reduced text, and nothing is said to any other. */
  aliased?: boolean;
  host?: HostTraits;
  /** The command that the agent types before an id. Default: a form that works on this PATH. */
  recallCommand?: string;

  /**
   * For a caller that is not a command line: takes both streams, in order, instead of descriptors 1 and 2. Output is
   * then held until the end, the command gets no standard input, and this process's signals are left alone.
   */
  collect?: (shown: Buffer) => void;
  /** Ends the command and its descendants with SIGTERM. */
  signal?: AbortSignal;
}

export interface Ending {
  /** As a shell reports it: 128 plus the number for a signal, 127 for a program that was not found. */
  status: number;
  signal?: NodeJS.Signals;
}

export interface RunResult extends Ending {
  /** The archive's id for the raw output, when what was shown differs from it. */
  id?: string;
}

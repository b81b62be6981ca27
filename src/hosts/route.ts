// What a host tells the runner about a line that its installed route has handed to the launcher.
import type { Proof, Turn } from '../conversation/folders.js';
import type { Cap } from '../model/host.js';
import type { Surroundings } from '../shorten.js';

/** The launcher has already started the command, with this environment and in this directory. */
export interface RoutedCall {
  /** The last word of the command: what follows `bash -c`. */
  script: string;
  env: NodeJS.ProcessEnv;
  cwd?: string;
}

export interface Reading {
  /** The line that the agent typed. It decides how the output is reduced. */
  line: string;
  /** A `parser` is a script that may stand before the model: JSON stays valid and whole for it. */
  reader: 'model' | 'parser';
  cap?: Cap;
  /** The time, as `Date.now()` gives it, at which the host stops waiting. Output is not held back past it. */
  showBy?: number;
  /** Identifies the agent's context, to refer back to and to record in. */
  session?: string;
  /** The user's prompt that the call answers, where the user can take prompts back without an event. */
  turn?: Turn;
  /** The host's own record of what its model was given. With it, nothing else counts as shown. */
  proof?: Proof;
  /** Changes what `shorten` is given for standard output. */
  adapt?(usual: Surroundings): Surroundings;
  /** Asked before each portion is shortened, where the reader can change while the command runs. */
  isStillReading?(): boolean;
}

/** Says who reads a call's output. Undefined, or an error, means a program: it gets exact bytes, as they come. */
export type Route = (call: RoutedCall) => Reading | undefined;

import type { Mode } from './mechanisms.js';
import type { Part } from './part.js';

export interface Plan {
  /** What prints, in the line's order. */
  parts: Part[];
  /** Set when the whole output stays exact: why, in plain words. */
  exactBecause?: string;
  /** Not even a reference to earlier output may replace any of it. */
  sealed?: boolean;
  /** The settings name one of its commands in `leaveAlone`. */
  leftAlone?: boolean;
  /** Every part is known to end by itself, so the output can be held back until then. */
  finishes: boolean;
  /** No part pages, prompts or opens an editor, so it can be captured on a terminal. */
  unattended: boolean;
  /** Status 0 would not prove success: a pipe without `pipefail`, or a later command, can hide a failure. */
  hidesStatus: boolean;
  /** From an `RCLM_MODE=…` assignment at the start of the line, or comment at its end. */
  mode?: Mode;
  /** The built-in rule's name, or a fixed category. It never holds the user's words. */
  family: string;
}

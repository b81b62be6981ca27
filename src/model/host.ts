import type { Habits } from './habits.js';

/** What the steps below `hosts/` know of the coding agent that made a call. Each host fills it in its own folder. */
export interface HostTraits {
  /** As the user types it after `rclm install`, and as statistics record it. */
  name: string;
  title: string;
  /** The most characters of a command's output that the host shows without cutting. Absent when unknown. */
  cap?: number;
  /** The same for a command that failed, where it is lower. */
  failureCap?: number;
  /** How many characters it shows of an output past `cap`, where it saves that to a file instead of cutting it. */
  preview?: number;
  maxLines?: number;
  /** After how many characters of later calls the host may have cleared a result without telling anyone. */
  horizon?: number;
  habits?: Habits;
  /**
   * How an agent gets a command's exact output, in a form that the host's deny rules still see through. It completes
   * the sentence "For a command's exact output, …".
   */
  bypass: string;
}

/** Most hosts ignore a comment when they match a rule, whereas an assignment before the command can hide it. */
export const BYPASS_BY_COMMENT = 'end its line with `# RCLM_MODE=off`';

/** The most characters that a host shows without cutting. */
export interface Cap {
  success: number;
  /** Also applies while the status is unknown. */
  failure: number;
}

/** The host's caps for a command that has yet to run. */
export function capsOf({ cap, failureCap = cap }: HostTraits): Cap | undefined {
  return cap && failureCap ? { success: cap, failure: failureCap } : undefined;
}

/** The host's cap for a command that ended with this status. An unknown status is not success. */
export function capOf({ cap, failureCap = cap }: HostTraits, exit?: number | null): number | undefined {
  return exit === 0 ? cap : failureCap;
}

import { ENDING_SIGNALS } from './signals.js';

/** What this process was started with, and Node hides. The command is to have it too. */
export interface Inherited {
  /** As SIGHUP is under `nohup`. */
  ignoredSignals: readonly NodeJS.Signals[];
  /** Empty when unknown, as after `node rclm.js`. */
  descriptors: readonly number[];
}

/** Reads and removes what launcher/bin.bash noted before it started Node. */
export function takeInherited(env: NodeJS.ProcessEnv): Inherited {
  const [pid, ...noted] = env.RCLM_INHERITED?.split(' ').filter(Boolean) ?? [];
  const words = Number(pid) === process.pid ? noted : [];
  delete env.RCLM_INHERITED;
  return {
    ignoredSignals: ENDING_SIGNALS.filter((signal) => words.includes(signal)),
    descriptors: words.map(Number).filter(Number.isInteger),
  };
}

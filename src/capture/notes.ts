// What the runner says about a run, on standard error.
import { mark } from '../deliver/marks.js';

export const stillRunningNote = (recall: string): string =>
  mark(`rclm shows the output when the command ends; so far: ${recall}`);

export const backgroundNote = (recall: string): string => mark(`later output of background jobs: ${recall}`);

export const leftExactNote = (): string =>
  mark('rclm left this output exact, since a program or file receives it; --reduce shortens it anyway');

export const noTerminalNote = (): string =>
  mark('rclm: --pty needs the optional package node-pty, which does not work here; running without it');

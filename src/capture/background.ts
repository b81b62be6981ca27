// A background job dies at its next write unless its pipe keeps a reader, so one stays behind when rclm ends.
import { spawn } from 'node:child_process';
import { type ArchiveOptions, largestOutput } from '../archive/archive.js';
import { type LiveOutput, startLiveOutput } from '../archive/live.js';
import { helperEnvironment } from '../helper-environment.js';

const DISCARD_THE_REST = 'exec cat >/dev/null';
/** The unit of `ulimit -f` is this or half of it, depending on the shell. */
const ULIMIT_BLOCK = 1024;

/** What one run's background jobs print after it has ended. */
export class LaterOutput {
  private live?: LiveOutput;

  constructor(
    private readonly archive: ArchiveOptions,
    private readonly command: string,
  ) {}

  /** Set once some of it goes to the archive. */
  get id(): string | undefined {
    return this.live?.id;
  }

  /** It goes on to `target`, as it would without rclm. */
  forward(readEnd: number, target: number): void {
    this.leaveReader([`cat; ${DISCARD_THE_REST}`], readEnd, target);
  }

  /** It goes to the archive, since a host waits for as long as its own pipe is held. */
  keep(readEnd: number): void {
    const live = this.live ?? startLiveOutput(this.archive);
    if (!live?.update({ output: Buffer.alloc(0), omitted: [], shownBytes: 0, command: this.command })) {
      this.leaveReader([DISCARD_THE_REST], readEnd);
      return;
    }
    this.live = live;
    const blocks = Math.floor(largestOutput(this.archive.bounds) / ULIMIT_BLOCK);
    const script = `trap '' XFSZ; ulimit -f ${blocks}; umask 077; cat >>"$0"; ${DISCARD_THE_REST}`;
    this.leaveReader([script, live.path], readEnd);
  }

  private leaveReader(words: string[], readEnd: number, target: number | 'ignore' = 'ignore'): void {
    const env = helperEnvironment(this.archive.env);
    spawn('sh', ['-c', ...words], { stdio: [readEnd, target, 'ignore'], env, cwd: '/', detached: true })
      .on('error', () => {})
      .unref();
  }
}

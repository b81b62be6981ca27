import type { ArchiveOptions } from '../archive/archive.js';
import type { Call } from '../model/call.js';
import { countLines, leavesOut } from '../model/pieces.js';
import type { Store } from '../model/store.js';
import { type Surroundings, shorten } from '../shorten.js';
import type { HeldBytes } from './held-bytes.js';
import { LiveEntry } from './live-entry.js';
import type { Outlet } from './outlet.js';

const NEWLINE = 0x0a;
/** How far back a later portion looks for lines that it repeats. */
const EARLIER_BYTES = 64 * 1024;

/** Shows a stream's held bytes in one portion, or in several whose line numbers count from the run's start. */
export class Portions {
  readonly live: LiveEntry;
  private shownUpTo = 0;
  private nextLine = 1;
  /** From here to `shownUpTo`, nothing was left out. */
  private wholeSince = 0;
  private isChanged = false;

  constructor(
    private readonly held: HeldBytes,
    private readonly outlet: Outlet,
    private readonly surroundings: Surroundings,
    archive: ArchiveOptions,
    command: string,
  ) {
    this.live = new LiveEntry(archive, command);
  }

  get waiting(): Buffer {
    return this.held.bytes.subarray(this.shownUpTo);
  }

  /** Shows the whole lines that are waiting. Returns false if there are none. */
  showLines(call: Call): boolean {
    const length = this.waiting.lastIndexOf(NEWLINE) + 1;
    this.showUpTo(this.shownUpTo + length, call);
    return length > 0;
  }

  showRaw(length = this.waiting.length): void {
    const bytes = this.waiting.subarray(0, length);
    this.outlet.write(bytes);
    this.advance(bytes);
  }

  /** Shows the rest. Returns the archive's id if any portion was changed. */
  showLast(call: Call): string | undefined {
    if (this.shownUpTo === 0 && !this.live.hasStarted) {
      const { shown, id } = shorten(call, this.held.bytes, this.surroundings);
      this.outlet.write(shown);
      return id;
    }
    this.showUpTo(this.held.length, call, this.shownUpTo === 0);
    const id = this.live.finish(this.held.bytes);
    return this.isChanged ? id : undefined;
  }

  private showUpTo(end: number, call: Call, isWholeRun = false): void {
    if (end === this.shownUpTo) return;
    // The rest of a line whose start was shown, such as a prompt, is not a line of its own.
    if (this.shownUpTo > 0 && this.held.bytes[this.shownUpTo - 1] !== NEWLINE)
      this.showRaw(this.waiting.indexOf(NEWLINE) + 1 || this.waiting.length);
    const portion = this.held.bytes.subarray(this.shownUpTo, end);
    if (portion.length === 0) return;

    const continues = isWholeRun ? undefined : { firstLine: this.nextLine, earlier: this.earlierLines() };
    const store: Store = {
      save: (part) => this.live.update(this.held.bytes, part),
      recallCommand: this.surroundings.store.recallCommand,
    };
    const { shown, pieces, id } = shorten({ ...call, continues }, portion, { ...this.surroundings, store });
    const lastCut = pieces.findLast(leavesOut);
    if (lastCut) this.wholeSince = this.shownUpTo + lastCut.end;
    this.isChanged ||= id !== undefined;
    this.outlet.write(shown);
    this.advance(portion);
  }

  private earlierLines(): Buffer {
    const whole = this.held.bytes.subarray(this.wholeSince, this.shownUpTo);
    return whole.length > EARLIER_BYTES ? whole.subarray(whole.indexOf(NEWLINE, -EARLIER_BYTES) + 1) : whole;
  }

  private advance(bytes: Buffer): void {
    if (bytes.length === 0) return;
    this.shownUpTo += bytes.length;
    this.nextLine += countLines(bytes) - (bytes.at(-1) === NEWLINE ? 0 : 1);
  }
}

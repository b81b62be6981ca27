import type { ArchiveOptions } from '../archive/archive.js';
import { type LiveOutput, startLiveOutput } from '../archive/live.js';
import type { Fate, LineRange, StoredOutput } from '../model/store.js';

/** The archive entry of a run that is shown, or can be recalled, before it has ended. It starts on first use. */
export class LiveEntry {
  private output?: LiveOutput;
  private omitted: LineRange[] = [];
  private readonly fates: Fate[] = [];
  private savedBytes = 0;

  constructor(
    private readonly options: ArchiveOptions,
    private readonly command: string,
  ) {}

  get hasStarted(): boolean {
    return this.output !== undefined;
  }

  /** Stores the run so far, of which `part` is about to be shown. Returns the live id, or undefined on failure. */
  update(soFar: Buffer, part?: StoredOutput): string | undefined {
    this.output ??= startLiveOutput(this.options);
    const omitted = [...this.omitted, ...(part?.omitted ?? [])];
    const savedBytes = this.savedBytes + (part ? part.output.length - part.shownBytes : 0);
    if (!this.output?.update(this.describe(soFar, omitted, savedBytes))) return undefined;
    this.omitted = omitted;
    this.fates.push(...(part?.fates ?? []));
    this.savedBytes = savedBytes;
    return this.output.id;
  }

  finish(whole: Buffer): string | undefined {
    return this.output?.finish(this.describe(whole, this.omitted, this.savedBytes));
  }

  private describe(output: Buffer, omitted: LineRange[], savedBytes: number): StoredOutput {
    return { output, omitted, shownBytes: output.length - savedBytes, command: this.command, fates: this.fates };
  }
}

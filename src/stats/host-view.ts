import type { Call } from '../model/call.js';
import { capOf, type HostTraits } from '../model/host.js';
import { countLines } from '../model/pieces.js';

/** Assumed for a command's output when the host's cap is not known. */
const USUAL_CAP = 30_000;

/** The tokens of what the host passes on to the model, of an output that may come in several portions. */
export class HostView {
  private bytes = 0;
  private lines = 0;
  private tokens = 0;
  private shownTokens = 0;

  /** Returns how many more tokens the model gets: fewer than none, if the host now shows only a preview. */
  add(output: Buffer, tokens: number, call: Call): number {
    const before = this.shownTokens;
    this.bytes += output.length;
    this.tokens += tokens;
    if (factsFor(call)?.maxLines) this.lines += countLines(output);
    this.shownTokens = Math.round(this.shownShare(call) * this.tokens);
    return this.shownTokens - before;
  }

  private shownShare(call: Call): number {
    const facts = factsFor(call);
    const cap = call.cap ?? (call.kind === 'shell' ? shellCap(call) : Number.POSITIVE_INFINITY);
    // A host with a cap of its own for failures cuts those, and previews the rest.
    const previews = this.bytes > cap && (call.exit === 0 || !facts?.failureCap);
    const room = (previews && facts?.preview) || cap;
    return Math.min(1, room / this.bytes, (facts?.maxLines ?? Number.POSITIVE_INFINITY) / this.lines);
  }
}

const factsFor = ({ host, kind }: Call): HostTraits | undefined => (kind === 'shell' ? host : undefined);

function shellCap(call: Call): number {
  const host = factsFor(call);
  return (host && capOf(host, call.exit)) || USUAL_CAP;
}

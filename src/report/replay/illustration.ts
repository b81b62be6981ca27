// Picks the one example that the page opens with. The largest reduction is often too long to read, or a bare pointer.
import type { Delivery } from '../../deliver/deliver.js';
import type { Call } from '../../model/call.js';
import { countLines } from '../../model/pieces.js';

/** About what fits beside the raw output on one screen. */
const MAX_SHOWN_BYTES = 2500;
/** More than this is mostly cut by the host, and makes the page large. */
const MAX_RAW_BYTES = 40_000;
/** Runs that the agent needs to act on show best what rclm keeps. */
const RUN_TYPES = ['tests', 'diagnostics'];

/** Higher is better. Among equals, the larger saving wins. */
export function fitnessAsIllustration(
  { kind }: Call,
  { output, shown, pieces, choices }: Delivery,
  isLive: boolean,
): number {
  const merits = [
    isLive,
    shown.length <= MAX_SHOWN_BYTES && output.length <= MAX_RAW_BYTES,
    countLines(shown) * 2 <= countLines(output),
    kind === 'shell' && pieces.every((piece) => piece.kind !== 'pointer'),
    choices?.some(({ type }) => RUN_TYPES.includes(type)) ?? false,
  ];
  // Each merit counts only on top of those before it.
  return merits.includes(false) ? merits.indexOf(false) : merits.length;
}

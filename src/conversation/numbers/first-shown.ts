import type { Delivery } from '../../deliver/deliver.js';

/** For a host that numbers the lines itself: the number to start from, so that every shown line gets its true one. */
export function firstShownNumber(numberedFrom: number, { pieces: [first, next] }: Delivery): number {
  // A leading mark takes the number of the last line that it stands for.
  return first?.kind === 'pointer' && next ? numberedFrom + first.lineCount - 1 : numberedFrom;
}

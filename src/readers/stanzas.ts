// Finds the records of a few lines in a text whose format no reader knows, so that a line is shown with the rest of its
// record: a finding with its file, a failed step with its scenario, a changed value with its resource.
import { groupBy } from '../group-by.js';
import type { Line } from '../model/line.js';

const MIN_STANZAS = 8;
const MAX_LINES = 30;
/** Some lines come two or three times in each record, so the opening line need not be the commonest. */
const MIN_SHARE_OF_COMMONEST = 1 / 3;
/** A line that follows one like it more often than this is a row, and opens nothing. */
const MAX_ADJACENT_SHARE = 0.2;

const PATH = /^\s*[\w./-]+\.\w+[:(]\d/;
const FIRST_WORD = /^[^\p{L}\d]*(?:\p{L}+|\d)/u;

/** Its indentation, signs and first word: `    ~ aws` of `    ~ aws:ecs:Service`. A rule of dashes has none. */
function openingOf({ body }: Line): string | undefined {
  return PATH.test(body) ? 'a place' : FIRST_WORD.exec(body)?.[0].replace(/\d$/, '0');
}

/** For each line, the place of its record's first line. A line in no record has its own place. */
export function stanzaStarts(lines: readonly Line[]): number[] {
  const starts = [...lines.keys()];
  const byOpening = groupBy(starts, (at) => openingOf(lines[at] as Line));
  byOpening.delete(undefined);
  const recurring = [...byOpening.values()].filter((places) => places.length >= MIN_STANZAS);
  const commonest = recurring.reduce((most, { length }) => Math.max(most, length), 0);
  const openers = recurring.find((places) => places.length >= commonest * MIN_SHARE_OF_COMMONEST && areApart(places));
  let length = 0;
  for (const [nth, start] of openers?.entries() ?? []) {
    // The last record is taken to be as long as the one before it.
    length = (openers?.[nth + 1] ?? start + length) - start;
    if (length <= MAX_LINES) starts.fill(start, start, start + length);
  }
  return starts;
}

function areApart(places: readonly number[]): boolean {
  const adjacent = places.filter((place, nth) => places[nth - 1] === place - 1);
  return adjacent.length <= places.length * MAX_ADJACENT_SHARE;
}

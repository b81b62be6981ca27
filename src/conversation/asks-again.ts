// An agent that asks again for what a pointer stood for may no longer have it, and gets the full text.
import { sizeOf } from './lines.js';
import type { Print } from './prints.js';
import type { Result } from './result.js';
import type { Sighting } from './sighting.js';

/** For how many calls an answer counts as just given: to the same request, and to another for the same lines. */
const SAME_REQUEST_CALLS = 8;
const SAME_LINES_CALLS = 3;
const SAME_LINES_SHARE = 0.8;

export function asksAgain({ subject, topic, lines, prints, sightings }: Result): boolean {
  const recent = sinceLastEdit(sightings.slice(0, SAME_REQUEST_CALLS), topic.request);
  const lastAnswer = recent.findIndex(({ request }) => request === topic.request);
  if (recent[lastAnswer]?.pointsBack) return true;
  if (lastAnswer >= 0) recent.length = lastAnswer;

  const withheld = new Set<Print | undefined>(recent.slice(0, SAME_LINES_CALLS).flatMap(pointedPrints));
  if (withheld.size === 0) return false;
  const wanted = lines.filter((_, at) => withheld.has(prints[at]));
  // A host's frame around numbered lines is not what was asked for.
  const numbered = lines.filter(({ number }) => number !== undefined);
  return sizeOf(wanted) >= sizeOf(subject.file && numbered.length > 0 ? numbered : lines) * SAME_LINES_SHARE;
}

/** After an edit, a second look is a new question. Both lists are newest first. */
export function sinceLastEdit(sightings: readonly Sighting[], asked: Print): Sighting[] {
  const lastEdit = sightings.findIndex(({ changesFiles, request }) => changesFiles && request !== asked);
  return sightings.slice(0, lastEdit < 0 ? undefined : lastEdit);
}

const pointedPrints = ({ passages }: Sighting): Print[] =>
  passages.flatMap(({ prints, pointed = [] }) => pointed.flatMap(([from, to]) => prints.slice(from, to)));

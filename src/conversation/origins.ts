// How a mark tells the agent where to look, and whether it would find the right lines there.
import type { Origin } from '../deliver/pointer-marks.js';
import { anchorLength, type Span } from './lines.js';
import type { Result } from './result.js';
import type { Run } from './runs.js';
import type { Sighting } from './sighting.js';
import { isAbout, topicOf } from './sources.js';

/** It is the same in most of an agent's lines, so it does not help to tell them apart. */
const CHANGE_OF_DIRECTORY = /^cd \S+(?: &&|;) /;

export function callOrigin({ call, topic, sightings }: Result, sighting: Sighting): Origin {
  if (sighting.request !== topic.request)
    return {
      in: 'other call',
      name: sighting.command?.replace(CHANGE_OF_DIRECTORY, '') ?? sighting.tool ?? 'an earlier call',
    };
  const isLatest = sightings.find(({ request }) => request === topic.request) === sighting;
  return { in: 'same call', noun: call.kind === 'shell' ? 'command' : 'call', isLatest };
}

/**
 * Without numbers, the agent finds a pointer's lines by the run's shown lines around it, and by their count. That must
 * not fit other text, in the source or in anything newer on its topic.
 */
export function isUnmistakable({ lines, prints, ids, placesOf }: Result, run: Run, hidden: Span): boolean {
  const from = Math.max(run.from, hidden.from - anchorLength(lines, hidden.from - 1, -1));
  const wanted = prints.slice(from, Math.min(run.to, hidden.to + anchorLength(lines, hidden.to, 1)));
  const anchors = [...wanted.keys()].filter((at) => from + at < hidden.from || from + at >= hidden.to);
  const [first] = anchors;
  // With no anchor, the mark means the whole of a source that has no newer version.
  if (first === undefined) return true;
  const topic = topicOf(run.source);
  const places = placesOf(ids[from + first] as number);
  return !places.some(({ source, at }) => {
    const start = at - first;
    const hasRoom = start >= 0 && start + wanted.length <= source.prints.length;
    const isSame = (step: number): boolean => source.prints[start + step] === wanted[step];
    const looksAlike = hasRoom && source.age <= run.source.age && anchors.every(isSame) && isAbout(source, topic);
    return looksAlike && !wanted.every((_, step) => isSame(step));
  });
}

// A file may go back to an older version, and a copy of it may stay at one. The agent would take "same as a.js" for
// the version that it saw last. So wherever it has seen another since, the older sighting does not count.
import { isSamePath } from './input.js';
import { MAX_ANCHOR_LINES } from './lines.js';
import type { Print } from './prints.js';
import type { Result } from './result.js';
import { isAbout, isOfFile, type Source, type Topic, topicOf } from './sources.js';

/** The id of a line that the new result does not hold. */
export const NOWHERE = -1;

/** Different parts of a file share a line by chance, so each shared line puts only this many in doubt. */
const DOUBT_PER_LANDMARK = 5;

/** Like lines further apart than this are taken for another part of the file. */
const MAX_SHIFT = 100;

/** A line that comes once in the new result (`ours`) and is also in a source (`at`). */
interface Landmark {
  ours: number;
  at: number;
}

/** For each line of the result, the age of the newest source that had something else in its place. */
interface Rivals {
  /** The source's neighbouring lines say that it is the same place. */
  byText: Float64Array;
  /** Only its line numbers do. A line that has moved since is not in that place. */
  byPlace: Float64Array;
}

/** Whether line `offset` of the source, which equals line `at` of the result, is the latest that the agent knows there. */
export type VersionCheck = (source: Source, offset: number, at: number) => boolean;

export function versionCheck(result: Result): VersionCheck {
  const own = newestRivals(result, result.topic);
  // A patch may have hundreds of hunks in one file, each a source.
  const byTopic = new Map<string, { rivals: Rivals; lastEdit: number }>();
  const historyOf = (source: Source): { rivals: Rivals; lastEdit: number } => {
    const topic = topicOf(source);
    const key = keyOf(topic);
    const history = byTopic.get(key) ?? {
      rivals: newestRivals(result, topic),
      lastEdit: lastUnplacedEdit(result, topic),
    };
    byTopic.set(key, history);
    return history;
  };
  const checkFor = oncePerSource((_, source): ((offset: number, at: number) => boolean) => {
    const isOwn = isAbout(source, result.topic);
    const isOutput = source.files.length === 0;
    if (!isOwn && (isOutput ? hasNewerVersion(result, source) : historyOf(source).lastEdit < source.age))
      return () => false;
    const isSameFile = isOfFile(source, result.subject.file);
    const theirs = isSameFile || isOutput ? own : historyOf(source).rivals;
    const glimpsed = laterGlimpses(source, result);
    // In another file, the numbers are all that tells the agent which lines are meant.
    const renumbered = isSameFile ? undefined : otherLinesAt(result, source);
    const isOlder = (ages: Float64Array, at: number): boolean => source.age > (ages[at] as number);

    return (offset, at) => {
      if (isOlder(theirs.byText, at) || renumbered?.has(offset)) return false;
      if (isOwn && isOlder(own.byText, at)) return false;
      const ours = result.lines[at]?.number;
      const hasMoved = ours !== undefined && source.number !== undefined && ours !== source.number + offset;
      // What stood under a line's old number says nothing about the line.
      if (isOwn && hasMoved) return true;
      return !glimpsed.has(offset) && !(isOwn && isOlder(own.byPlace, at));
    };
  });
  return (source, offset, at) => checkFor(result, source)(offset, at);
}

/** Each result has sources of its own, and asks about one for every run that it finds there. */
function oncePerSource<T>(find: (result: Result, source: Source) => T): (result: Result, source: Source) => T {
  const found = new WeakMap<Source, T>();
  return (result, source) => {
    if (!found.has(source)) found.set(source, find(result, source));
    return found.get(source) as T;
  };
}

/** Whether the agent has since seen or written a line of the same file or request that the source's call lacks. */
export function hasNewerVersion({ sources }: Result, source: Source): boolean {
  // The hunks of one patch share their answer, and there may be hundreds of them.
  const answers = newerVersions.get(sources) ?? new Map<string, boolean>();
  newerVersions.set(sources, answers);
  const topic = topicOf(source);
  const call = Math.floor(source.age);
  const key = `${call}\n${keyOf(topic)}`;
  if (!answers.has(key)) {
    const newer = sources.filter((later) => later.age < call && isAbout(later, topic));
    const known = new Set(newer.length > 0 ? source.sighting.passages.flatMap(({ prints }) => prints) : []);
    const isNews = ({ prints }: Source): boolean => prints.some((print) => !known.has(print));
    answers.set(key, newer.some(isNews));
  }
  return answers.get(key) as boolean;
}

const newerVersions = new WeakMap<readonly Source[], Map<string, boolean>>();

const keyOf = ({ request, files }: Topic): string => [request, ...files].join('\n');

/** The source's lines whose numbers the agent has since seen on other text. A mark must not cite those. */
export const otherLinesAt = oncePerSource((result, source): Set<number> => {
  const offsets = laterGlimpses(source, result);
  const { number: first, prints } = source;
  if (first === undefined) return offsets;
  for (const later of result.sources) {
    if (later.age >= source.age) break;
    if (later.number === undefined || !isAbout(later, { files: source.files })) continue;
    const shift = later.number - first;
    // A result that was noted from its rendered text does not say what its pointers stood for.
    const isUnknown = later.sighting.pointsBack && !later.sighting.passages.some(({ pointed }) => pointed);
    if (isUnknown) return new Set(prints.keys());
    later.prints.forEach((print, at) => {
      if (isOther(prints[at + shift], print)) offsets.add(at + shift);
    });
  }
  return offsets;
});

const isOther = (print: Print | undefined, later: Print): boolean => print !== undefined && print !== later;

function laterGlimpses({ file, number: first, prints, age }: Source, { sightings }: Result): Set<number> {
  const offsets = new Set<number>();
  if (file === undefined || first === undefined) return offsets;
  for (const { glimpses = [] } of laterSightings(sightings, age)) {
    const lines = glimpses.flatMap(([path, each]) => (isSamePath(path, file) ? each : []));
    for (const [number, print] of lines) if (isOther(prints[number - first], print)) offsets.add(number - first);
  }
  return offsets;
}

/** Ages count the call in hand as 0. */
const laterSightings = (sightings: Result['sightings'], age: number): Result['sightings'] =>
  sightings.slice(0, Math.max(Math.floor(age) - 1, 0));

/** The age of the agent's last edit of these files whose place cannot be told from whole lines of the result. */
function lastUnplacedEdit({ sightings, sources, idOf }: Result, { files }: Topic): number {
  const isPlaced = ({ prints, written }: Source): boolean =>
    [...prints, ...(written?.replaced ?? [])].some((print) => idOf(print) !== NOWHERE);
  const edit = sources.find((source) => source.written && isAbout(source, { files }) && !isPlaced(source));
  const names = (path: string): boolean => files.some((file) => isSamePath(path, file));
  const command = sightings.findIndex(({ mayHaveChanged = [] }) => mayHaveChanged.some(names));
  return Math.min(edit?.age ?? Number.POSITIVE_INFINITY, command < 0 ? Number.POSITIVE_INFINITY : command + 1);
}

function newestRivals(result: Result, topic: Topic): Rivals {
  const { lines, ids, idOf, sources } = result;
  const none = (): Float64Array => new Float64Array(ids.length).fill(Number.POSITIVE_INFINITY);
  const rivals = { byText: none(), byPlace: none() };
  const versions = sources.filter((source) => isAbout(source, topic));
  if (versions.length === 0) return rivals;
  const repeated = new Set(ids.filter((id, at) => id !== at));
  const isLandmark = (id: number): boolean => id !== NOWHERE && !repeated.has(id) && /\w/.test(lines[id]?.text ?? '');

  for (const source of versions.toReversed()) {
    const theirs = source.prints.map(idOf);
    const place = placeOf(result, source);
    const isNear = ({ ours, at }: Landmark): boolean => place === undefined || Math.abs(ours - at - place) <= MAX_SHIFT;
    const landmarks = landmarksIn(theirs, isLandmark).filter(isNear);
    const ages = landmarks.length > 0 ? rivals.byText : rivals.byPlace;

    /** Walks from a landmark towards `end` in the source. All that follows the first difference is in doubt. */
    const compare = ({ ours, at }: Landmark, end: number, step: 1 | -1, next?: Landmark): void => {
      const shift = ours - at;
      let from = at;
      while (from !== end && (ids[from + shift] ?? theirs[from]) === theirs[from]) from += step;
      // A source that goes straight on to a later line has had the lines between deleted.
      if (from === end && (!next || next.ours - next.at === shift)) return;
      const limit = shift === place ? Number.POSITIVE_INFINITY : landmarks.length * DOUBT_PER_LANDMARK;
      const room = next && next.ours > ours ? next.ours - from - shift : limit;
      const count = Math.max(1, Math.min((end - from) * step, limit, room));
      const start = from + shift - (step < 0 ? count - 1 : 0);
      ages.fill(source.age, Math.max(start, 0), Math.max(start + count, 0));
    };
    if (landmarks[0]) compare(landmarks[0], -1, -1);
    else if (place !== undefined) compare({ ours: place, at: 0 }, theirs.length, 1);
    landmarks.forEach((landmark, index) => {
      const next = landmarks[index + 1];
      compare(landmark, next?.at ?? theirs.length, 1, next);
    });
    // A line that the agent edited away is back.
    for (const id of source.written?.replaced.map(idOf) ?? []) if (isLandmark(id)) rivals.byText[id] = source.age;
  }
  return rivals;
}

/** A shared line that stands alone is chance, unless it is at one end of the source, where the rest may differ. */
function landmarksIn(theirs: readonly number[], isLandmark: (id: number) => boolean): Landmark[] {
  const shared: Landmark[] = [];
  theirs.forEach((id, at) => {
    if (isLandmark(id)) shared.push({ ours: id, at });
  });
  return shared.filter(({ ours, at }, index) => {
    const isInStep = (other?: Landmark): boolean => other !== undefined && other.ours - other.at === ours - at;
    const isAtEnd = at < MAX_ANCHOR_LINES || at >= theirs.length - MAX_ANCHOR_LINES;
    return isAtEnd || isInStep(shared[index - 1]) || isInStep(shared[index + 1]);
  });
}

/** Where in the result the source's first line would be, going by line numbers alone. */
function placeOf({ lines, subject, topic }: Result, source: Source): number | undefined {
  const { number, line, sighting } = source;
  const start = number !== undefined && isOfFile(source, subject.file) ? lines.findIndex((each) => each.number) : -1;
  if (start >= 0) return start + (number as number) - (lines[start]?.number as number);
  return line !== undefined && sighting.request === topic.request ? line - 1 : undefined;
}

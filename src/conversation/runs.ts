// Finds the runs of a result's lines that the agent holds from an earlier call.
import { follows, type Span } from './lines.js';
import type { Result } from './result.js';
import { isAbout, type Source } from './sources.js';
import { NOWHERE, versionCheck } from './versions.js';

export interface Run extends Span {
  source: Source;
  /** Where in the source the run starts. */
  offset: number;
}

/** A run starts with three equal lines, or with one that is this long. */
const LONG_LINE = 500;
/** Keeps the time linear where the same lines come many times. */
const MAX_CANDIDATES = 16;

/** `usable` says which sources a run may come from. All of them count as versions that the agent has seen. */
export function findRuns(result: Result, usable: (source: Source) => boolean): Run[] {
  const { lines, ids, topic, sources } = result;
  const related = sources.filter((source) => isAbout(source, topic));
  const ranked = [...new Set([...related, ...sources])].filter(usable);
  const idsOf = new Map(ranked.map((source) => [source, heldIds(source, result)]));

  const seedAt = (list: readonly number[], at: number): number | undefined => {
    const first = list[at] ?? NOWHERE;
    if (first === NOWHERE) return undefined;
    if ((lines[first]?.shown.length ?? 0) >= LONG_LINE) return -first - 1;
    const second = list[at + 1] ?? NOWHERE;
    const third = list[at + 2] ?? NOWHERE;
    return second === NOWHERE || third === NOWHERE ? undefined : (first * ids.length + second) * ids.length + third;
  };
  const candidates = new Map<number | undefined, Pick<Run, 'source' | 'offset'>[]>();
  for (const [source, list] of idsOf) {
    for (let offset = 0; offset < list.length; offset++) {
      const seed = list[offset] === NOWHERE ? undefined : seedAt(list, offset);
      if (seed === undefined) continue;
      const found = candidates.get(seed) ?? [];
      if (found.length < MAX_CANDIDATES) found.push({ source, offset });
      candidates.set(seed, found);
    }
  }

  const isLatest = versionCheck(result);
  const runs: Run[] = [];
  for (let from = 0; from < lines.length; ) {
    let best: Run | undefined;
    for (const { source, offset } of candidates.get(seedAt(ids, from)) ?? []) {
      const list = idsOf.get(source) as number[];
      const goesOn = (at: number): boolean =>
        ids[at] !== NOWHERE &&
        ids[at] === list[offset + at - from] &&
        (at === from || follows(lines, at)) &&
        isLatest(source, offset + at - from, at);
      let to = from;
      while (to < lines.length && goesOn(to)) to++;
      if (to > (best?.to ?? from)) best = { from, to, source, offset };
    }
    if (best) runs.push(best);
    from = best?.to ?? from + 1;
  }
  return runs;
}

/** A pointer never leads to another pointer. */
function heldIds({ prints, pointed = [] }: Source, { idOf }: Result): number[] {
  const ids = prints.map(idOf);
  for (const [from, to] of pointed) ids.fill(NOWHERE, from, to);
  return ids;
}

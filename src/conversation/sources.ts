// The remembered passages, as things that a new result may point at.
import { isSamePath } from './input.js';
import type { Print } from './prints.js';
import type { Passage, Sighting } from './sighting.js';

export interface Source extends Passage {
  sighting: Sighting;
  /** Its rank from the newest. The passages of one result share theirs. */
  age: number;
  /** Set when its lines are known to be this file's. */
  file?: string;
  /** The files that its lines may be from. */
  files: readonly string[];
}

/** What a result or a source may be a version of: some files, or the answer to a request. */
export interface Topic {
  files: readonly string[];
  request?: Print;
}

/** Both lists are newest first. */
export function sourcesOf(sightings: readonly Sighting[]): Source[] {
  return sightings.flatMap((sighting, rank) =>
    sighting.passages.map((passage, at): Source => {
      const { written } = passage;
      if (!written) return { ...passage, sighting, age: rank, file: sighting.file, files: sighting.files };
      // Within a call, a later edit outranks an earlier one, and what it printed outranks both.
      const age = rank + (at + 1) / (sighting.passages.length + 1);
      return { ...passage, sighting, age, file: written.file, files: [written.file] };
    }),
  );
}

export const topicOf = ({ files, written, sighting }: Source): Topic => ({
  files,
  request: written ? undefined : sighting.request,
});

export function isAbout(source: Source, { files, request }: Topic): boolean {
  if (!source.written && source.sighting.request === request) return true;
  return files.some((file) => source.files.some((other) => isSamePath(file, other)));
}

export const isOfFile = (source: Source, file?: string): boolean =>
  file !== undefined && source.file !== undefined && isSamePath(file, source.file);

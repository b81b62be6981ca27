// A result, ready to be compared with what the agent holds.
import type { Choice } from '../model/block.js';
import type { Plan } from '../model/plan.js';
import type { Settings } from '../settings/settings.js';
import { type AgentCall, succeeded } from './input.js';
import type { ShownLine } from './lines.js';
import type { Print, Printer } from './prints.js';
import { type Sighting, writtenPassages } from './sighting.js';
import { type Source, sourcesOf, type Topic } from './sources.js';
import type { Subject } from './subject.js';
import { NOWHERE } from './versions.js';

interface Given {
  call: AgentCall;
  plan?: Plan;
  settings: Settings;
  subject: Subject;
  lines: readonly ShownLine[];
  choices?: readonly Choice[];
  /** Newest first. */
  sightings: readonly Sighting[];
}

export interface Result extends Given {
  topic: Required<Topic>;
  /** Of each line. Absent for a mark, and for text that was cut. */
  prints: (Print | undefined)[];
  /** For each line, the index of the first line with its text. Numbers are quicker to compare than prints. */
  ids: number[];
  idOf(print?: Print): number;
  print: Printer;
  /** Newest first. */
  sources: Source[];
  /** Everywhere that the agent holds the line with this id. */
  placesOf(id: number): readonly Place[];
}

interface Place {
  source: Source;
  at: number;
}

export function resultOf(given: Given, print: Printer): Result {
  const { call, subject, lines, sightings } = given;
  const prints = lines.map(({ text }) => (text === undefined ? undefined : print(text)));
  const firstWith = new Map<Print | undefined, number>();
  prints.forEach((each, at) => {
    if (each !== undefined && !firstWith.has(each)) firstWith.set(each, at);
  });
  const idOf = (each?: Print): number => firstWith.get(each) ?? NOWHERE;
  // `cat > notes.md <<EOF … EOF; cat notes.md` prints what the same call wrote.
  const passages = succeeded(call) && call.kind === 'shell' ? writtenPassages(subject, print) : [];
  const sources = sourcesOf([{ size: 0, files: [], passages }, ...sightings]);
  const topic = { files: subject.files, request: print(String(subject.request)) };
  // Most results repeat nothing, and never need the index.
  let places: Place[][] | undefined;
  const placesOf = (id: number): readonly Place[] => {
    places ??= placesById(sources, idOf);
    return places[id] ?? [];
  };
  return { ...given, topic, prints, ids: prints.map(idOf), idOf, print, sources, placesOf };
}

function placesById(sources: readonly Source[], idOf: Result['idOf']): Place[][] {
  const places: Place[][] = [];
  for (const source of sources) {
    source.prints.forEach((print, at) => {
      const id = idOf(print);
      if (id === NOWHERE) return;
      places[id] ??= [];
      places[id].push({ source, at });
    });
  }
  return places;
}

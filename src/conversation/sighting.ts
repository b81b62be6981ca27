// What is remembered of one call, and for how long. It holds paths and prints, and none of the result's text.
import { safeCommand } from '../archive/safe-command.js';
import type { Delivery } from '../deliver/deliver.js';
import { isBypassLesson, isPointerMark } from '../deliver/pointer-marks.js';
import { groupBy } from '../group-by.js';
import { SOURCE_FILE } from '../model/names.js';
import { addedLinesIn, hitsIn } from './glimpses.js';
import { type AgentCall, reportsFailedEdit, succeeded } from './input.js';
import { follows, linesWithPointed, type ShownLine } from './lines.js';
import type { Print, Printer } from './prints.js';
import { isShortened } from './rerun.js';
import { usuallyHoldsSecrets } from './secret-files.js';
import { type Subject, subjectOf } from './subject.js';

/** Whole lines that follow each other, in a result or in what the agent wrote. */
export interface Passage {
  /** Of each line without its number. */
  prints: Print[];
  /** The indexes of the lines that the agent was not given. They tell the file's version, and prove nothing. */
  pointed?: [from: number, to: number][];
  /** The first line's number in the file, where that is known. */
  number?: number;
  /** Whether the agent saw those numbers. */
  numbered?: boolean;
  /** The first line's number in the output. */
  line?: number;
  /** Set for lines that the agent wrote: into which file, and the lines that are gone from it. */
  written?: { file: string; replaced: Print[] };
}

export interface Sighting extends Partial<Pick<Subject, 'file' | 'onlyReads' | 'changesFiles'>> {
  /** The characters that the call and its result added to the context. */
  size: number;
  /** The print of the subject's request. Absent for a call of which nothing else is kept. */
  request?: Print;
  /** What is safe to store of the shell line. Absent for another tool. */
  command?: string;
  tool?: string;
  files: string[];
  passages: Passage[];
  /** The source files that a command names, if it changes files. */
  mayHaveChanged?: string[];
  /** By file, lines that a search or a diff showed. */
  glimpses?: [file: string, lines: [number: number, print: Print][]][];
  /** Whether the agent was given all of the result's lines. */
  complete?: boolean;
  /** Whether a pointer stood for some of them. */
  pointsBack?: boolean;
  /** Whether it ended in a recall note. */
  shortened?: boolean;
  taughtBypass?: boolean;
}

/** No pointer to a shorter result could pay for itself. */
export const MIN_RESULT = 200;
const MAX_REQUESTS = 128;
/** Bounds the time that a call spends on comparing. The furthest horizon holds about 10,000 lines of code. */
const MAX_LINES = 100_000;
const MAX_WRITTEN_LINES = 10_000;
/** A command names the files that it changes before the text that it writes. */
const MAX_SEARCHED_COMMAND = 2000;
const MAX_NAMED_FILES = 20;
/** A call's framing and the agent's words around it, which rclm does not see. */
const CALL_OVERHEAD = 200;

export function sizeInContext({ input, command }: AgentCall, resultLength: number): number {
  return resultLength + JSON.stringify(input ?? command ?? '').length + CALL_OVERHEAD;
}

/** For a call that must not be recorded. It still pushes older results towards the horizon. */
export function blankSighting(call: AgentCall, resultLength: number): Sighting {
  return { size: sizeInContext(call, resultLength), files: [], passages: [] };
}

export function sightingOf(call: AgentCall, delivery: Delivery, print: Printer): Sighting {
  const subject = subjectOf(call);
  if (subject.touchesSecrets) return blankSighting(call, delivery.shown.length);
  const { output, shown, changed } = delivery;
  const { files, file, onlyReads, changesFiles } = subject;
  // Some hosts count their cap in bytes.
  const isCutByHost = (call.wasSaved && !changed) || shown.length > (call.cap ?? Number.POSITIVE_INFINITY);
  // Even one line of a file may show that it has changed.
  const isWorthKeeping = output.length >= MIN_RESULT || (files.length > 0 && call.kind !== 'edit');
  const lines = (isWorthKeeping && !call.mayBeParsed && linesWithPointed(delivery, subject)) || [];
  const given = isCutByHost ? lines.map((line) => ({ ...line, pointed: true })) : lines;
  const wrote = succeeded(call) && !reportsFailedEdit(call, output);
  const showsNumbers = subject.numbering !== undefined || call.numberedFrom !== undefined;
  return {
    size: sizeInContext(call, shown.length),
    request: print(String(subject.request)),
    ...(lines.length > 0 &&
      (call.kind === 'shell' ? { command: safeCommand(call.command ?? '') } : { tool: call.tool ?? call.kind })),
    files,
    file,
    onlyReads,
    changesFiles,
    // What a command prints is newer than what it wrote, and passages are newest first.
    passages: [...passagesOf(given, showsNumbers, print), ...(wrote ? writtenPassages(subject, print) : [])],
    mayHaveChanged: changesFiles ? pathsIn(call.command ?? '') : undefined,
    glimpses: glimpsesOf(subject, output, print),
    complete: !call.continues && given.length > 0 && given.every(isGiven),
    pointsBack: lines.some((line) => line.pointed || isPointerMark(line.shown)),
    shortened: isShortened(call, delivery),
    taughtBypass: delivery.lesson !== undefined || lines.some((line) => isBypassLesson(line.shown)),
  };
}

const isGiven = ({ text, shown, pointed }: ShownLine): boolean => text !== undefined && shown !== '' && !pointed;

function passagesOf(lines: readonly ShownLine[], showsNumbers: boolean, print: Printer): Passage[] {
  const passages: Passage[] = [];
  lines.forEach(({ text, number, unit, pointed }, at) => {
    if (text === undefined) return;
    if (!follows(lines, at))
      passages.push({ prints: [], number, numbered: showsNumbers && number !== undefined, line: unit.firstLine });
    const passage = passages.at(-1) as Passage;
    const index = passage.prints.push(print(text)) - 1;
    if (!pointed) return;
    passage.pointed ??= [];
    const last = passage.pointed.at(-1);
    if (last?.[1] === index) last[1]++;
    else passage.pointed.push([index, index + 1]);
  });
  return passages;
}

export function writtenPassages({ written }: Subject, print: Printer): Passage[] {
  return written.toReversed().map(({ file, lines, replaced, isWhole }) => {
    const stays = new Set(lines);
    const gone = replaced.filter((text) => !stays.has(text));
    return {
      prints: lines.slice(0, MAX_WRITTEN_LINES).map(print),
      number: isWhole ? 1 : undefined,
      written: { file, replaced: gone.slice(0, MAX_WRITTEN_LINES).map(print) },
    };
  });
}

function glimpsesOf({ searches, showsChanges }: Subject, output: Buffer, print: Printer): Sighting['glimpses'] {
  const found = [...(searches ? hitsIn(output, searches.file) : []), ...(showsChanges ? addedLinesIn(output) : [])];
  const byFile = groupBy(found, ({ file }) => file);
  return [...byFile]
    .filter(([file]) => isStorablePath(file))
    .map(([file, lines]) => [file, lines.map(({ number, text }) => [number, print(text)])]);
}

function pathsIn(command: string): string[] {
  const words = command.slice(0, MAX_SEARCHED_COMMAND).split(/[^\w./~-]+/);
  return [...new Set(words.filter(isStorablePath))].slice(0, MAX_NAMED_FILES);
}

/** These words come from an output or a script, and only a source file's name is known to be a path. */
const isStorablePath = (file: string): boolean => SOURCE_FILE.test(file) && !usuallyHoldsSecrets(file);

/** The sightings that the agent can still be trusted to have. Both lists are newest first. */
export function withinReach(sightings: Iterable<Sighting>, horizon: number): Sighting[] {
  const kept: Sighting[] = [];
  const requests = new Set<Print | undefined>();
  let [distance, lineCount] = [0, 0];
  for (const sighting of sightings) {
    if (!sighting.changesFiles && sighting.passages.length > 0) requests.add(sighting.request);
    for (const { prints } of sighting.passages) lineCount += prints.length;
    if (requests.size > MAX_REQUESTS || lineCount > MAX_LINES) break;
    kept.push(sighting);
    distance += sighting.size;
    if (distance > horizon) break;
  }
  return kept;
}

/** Whether a stored record has the shape of a sighting. */
export function isSighting(record: unknown): record is Sighting {
  const { size, files, passages } = Object(record);
  const isPassage = (passage: unknown): boolean => Array.isArray(Object(passage).prints);
  return size >= 0 && Array.isArray(files) && Array.isArray(passages) && passages.every(isPassage);
}

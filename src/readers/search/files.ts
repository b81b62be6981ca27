// Gathers hits into files, and a file's hits into passages.
import type { Line } from '../../model/line.js';
import type { Context } from '../reader.js';
import { type HitText, hitText } from './hit-text.js';
import { type Hit, type HitFormat, readHits } from './hits.js';

/** Its `path` is what its heading says, which may be only the folder of its `file`. */
export type ShownHit = Hit & HitText & { file?: string };

/** What is shown or left out as one: a hit, or neighbouring hits with their context and the `--` after them. */
export type Passage = ShownHit[];

/** Neighbouring hits in one file. */
export interface FileHits {
  path: string;
  passages: Passage[];
}

const GROUP_SEPARATOR = '--';
/** The search's own complaints, and a host's note that it cut the output. */
const NOT_A_HIT = /^(?:\w*grep|rg|ag|ack|fatal|error): |^Binary file |\btruncated\b/;
/** In a smaller output, hits without numbers keep their file's name, since they are hard to tell apart without it. */
const MIN_SIZE_TO_DROP_NAMES = 12_000;

/** Where hits lie close, their contexts run together. Past this many lines, the next hit starts a passage of its own. */
const LONG_PASSAGE = 40;

export function readFiles(lines: readonly Line[], format: HitFormat, context: Context): FileHits[] {
  const size = (lines.at(-1)?.end ?? 0) - (lines[0]?.start ?? 0);
  const isSmall = size < MIN_SIZE_TO_DROP_NAMES;
  // Context without numbers would look like a diff.
  const keepsNames = isSmall || format.context;
  const isAllText = !format.paths && !format.numbers;
  const files: FileHits[] = [];
  let last: ShownHit | undefined;
  let endsPassage = false;

  for (const [at, read] of readHits(lines, format).entries()) {
    const line = lines[at] as Line;
    const passage = files.at(-1)?.passages.at(-1);
    if (last && format.context && line.text === GROUP_SEPARATOR) {
      passage?.push({ line, path: last.path, isContext: true, restAt: 0, text: line.text });
      endsPassage = true;
      continue;
    }
    const plain = isAllText && !NOT_A_HIT.test(line.body) ? { line, path: '', isContext: false, restAt: 0 } : undefined;
    const found = read ?? plain;
    const hit = found && withText(found, keepsNames, context);
    const isNewFile = hit && (!continuesFile(last, hit) || (!isSmall && hit.file !== last?.file));
    if (isNewFile) files.push({ path: hit.path, passages: [[hit]] });
    else if (hit && !endsPassage && continuesPassage(passage ?? [], hit, format)) passage?.push(hit);
    else if (hit) files.at(-1)?.passages.push([hit]);
    last = hit;
    endsPassage = false;
  }
  return format.headings ? files.map((file) => underHeading(file, lines)) : files;
}

/** Takes in the tool's own heading, and the blank line after the hits. They have no text, since the path speaks for them. */
function underHeading(file: FileHits, lines: readonly Line[]): FileHits {
  const offset = lines[0]?.index ?? 0;
  const [first = [], last = []] = [file.passages[0], file.passages.at(-1)];
  const title = lines[(first[0]?.line.index ?? 0) - offset - 1];
  const blank = lines[(last.at(-1)?.line.index ?? 0) - offset + 1];
  if (!title?.body || /^\d+[:-]|^--$/.test(title.body) || first[0]?.number === undefined) return file;
  const frameOf = (line: Line): ShownHit => ({ line, path: title.text, isContext: true, restAt: 0, text: '' });
  first.unshift(frameOf(title));
  if (blank?.text === '') last.push(frameOf(blank));
  return { ...file, path: title.text };
}

function withText(hit: Hit, keepsNames: boolean, context: Context): ShownHit {
  const shown = hitText(hit.line.text.slice(hit.restAt), hit.path !== '', context);
  // With no path to say once, a CI log's job and step take its place.
  if (hit.path === '') return { ...hit, ...shown, path: shown.lane ?? '' };
  if (hit.number !== undefined || !keepsNames) return { ...hit, ...shown };
  const nameAt = hit.path.lastIndexOf('/') + 1;
  return {
    ...hit,
    ...shown,
    path: hit.path.slice(0, nameAt),
    file: hit.path,
    text: hit.path.slice(nameAt) + shown.text,
  };
}

/** Numbers that do not rise mean another search, or a colon in the file's name. */
function continuesFile(last: Hit | undefined, { path, number }: Hit): boolean {
  if (last?.path !== path) return false;
  return number === undefined || last.number === undefined ? number === last.number : number > last.number;
}

function continuesPassage(passage: Passage, hit: Hit, { context }: HitFormat): boolean {
  const last = passage.at(-1);
  if (!context) return false;
  if (hit.number === undefined) return true;
  if (passage.length >= LONG_PASSAGE && !hit.isContext) return false;
  return hit.number - 1 === last?.number && (hit.isContext || last.isContext);
}

// Search hits, with each path said once. Every file is named, and gets its best hit before any file gets its second.

import { mark } from '../../deliver/marks.js';
import type { Block } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { runsOf } from '../../runs-of.js';
import { isSliver } from '../../select/sliver.js';
import { folded, shortened, whole } from '../blocks.js';
import type { Context, Finder, Reader } from '../reader.js';
import { sharedFolder } from '../shared-folder.js';
import { fileBlock } from './file-block.js';
import { type FileHits, type Passage, readFiles } from './files.js';
import { type HitText, hitText } from './hit-text.js';
import { formatOf, type HitFormat, readHits } from './hits.js';
import { INTERESTS, type Interest, interestsOf } from './interest.js';
import { type Frame, nameRow } from './rows.js';

/** Hits that a script prints, which the command line says nothing about. */
const GUESSED_FORMAT: HitFormat = { paths: true, bare: false, numbers: true, context: false };
/** A compiler's `a.c:3:9: error` has the same start as a hit. */
const GUESSED_HIT = /^[^\s:]+\.\w+:\d+:(?!\d| ?(?:\w*(?:rror|arning)|note)\b)/;
/** It takes more lines to believe in hits that no part of the line is known to print. */
const MIN_HITS = { planned: 4, guessed: 15 };
const STARTS_WITH_NUMBER = /^\s*\d/;

const searchesOf = ({ parts }: Context): Context['parts'] => parts.filter(({ output }) => output === 'search');

export const searchReader: Reader = {
  type: 'search',
  wrapping: 'own colour',
  read(lines, context) {
    const searches = searchesOf(context);
    const format = searches.length > 0 ? formatOf(searches) : GUESSED_FORMAT;
    const files = readFiles(lines, format, context);
    const interests = interestsOf(files.flatMap(({ passages }) => passages));
    const rankOf = (passage: Passage): number => INTERESTS.indexOf(interests.get(passage) as Interest);
    const { folder, heading } = folderOfAll(files);

    const isRead = ({ path }: FileHits): boolean => path === '' && format.context && context.call.kind === 'shell';
    const earlier = new Map<string, Block>();
    const ranked = files.map((file, at) => {
      const passages = file.passages.toSorted((a, b) => rankOf(a) - rankOf(b));
      const frame = frameOf(file, folder, lines, files[at + 1], context.next);
      const hits = file.passages.flat();
      // A search of `src/db` and `src` finds the same hits twice.
      const text = hits.map(({ line }) => line.text).join('\n');
      const first = earlier.get(text);
      const block = (first && repeatBlock(frame, hits, first)) ?? {
        ...fileBlock(frame, passages, interests, isRead(file)),
        heading,
      };
      if (!first) earlier.set(text, block);
      return { block, rank: rankOf(passages[0] as Passage), place: nameRow(frame, hits, !first) };
    });
    const blocks = ranked.sort((a, b) => a.rank - b.rank).map(({ block }) => block);
    return {
      blocks: [...(heading ? [heading] : []), ...blocks, ...cutHits(lines, files, context)],
      budget: searches.length > 0 ? 'search' : 'answer',
      allowance: ranked.reduce((size, { place }) => size + place.text.length, 0),
    };
  },
};

export const hitFinder: Finder = {
  reader: searchReader,
  find(lines, context) {
    const searches = searchesOf(context);
    const isPlanned = searches.length > 0;
    const candidates = isPlanned ? lines : lines.filter(({ body }) => GUESSED_HIT.test(body));
    const hits = readHits(candidates, isPlanned ? formatOf(searches) : GUESSED_FORMAT);
    const numbered = new Set(hits.flatMap((hit) => (hit?.number === undefined ? [] : [hit.line.index])));
    const runs = runsOf(lines, ({ index, body }) => numbered.has(index) || (body === '--' && numbered.has(index - 1)));
    return runs.filter((run) => run.length >= (isPlanned ? MIN_HITS.planned : MIN_HITS.guessed));
  },
};

const firstLineOf = ({ passages }: FileHits): Line => passages[0]?.[0]?.line as Line;
const lastLineOf = ({ passages }: FileHits): Line => passages.at(-1)?.at(-1)?.line as Line;

/** A folder is said once only for files that follow each other with no other line between. */
function folderOfAll(files: readonly FileHits[]): ReturnType<typeof sharedFolder> {
  const follows = (file: FileHits, at: number): boolean =>
    at === 0 || firstLineOf(file).index === lastLineOf(files[at - 1] as FileHits).index + 1;
  if (!files[0] || !files.every(follows)) return { folder: '' };
  return sharedFolder(
    files.map(({ path }) => path),
    firstLineOf(files[0]),
  );
}

function frameOf(file: FileHits, folder: string, lines: readonly Line[], nextFile?: FileHits, afterAll?: Line): Frame {
  const [first, last] = [firstLineOf(file), lastLineOf(file)];
  const offset = lines[0]?.index ?? 0;
  let at = last.index + 1 - offset;
  while (lines[at]?.body === '') at++;
  const next = lines[at] ?? afterAll;
  const nextHasPath = nextFile !== undefined && nextFile.path !== '' && firstLineOf(nextFile) === next;
  const needsEnd = !nextHasPath && STARTS_WITH_NUMBER.test(next?.body ?? '');
  return { label: file.path.slice(folder.length), first, last, needsEnd };
}

/** Where a host cut the output, what is left of a minified line is no hit, but is clipped like one. */
function cutHits(lines: readonly Line[], files: readonly FileHits[], context: Context): Block[] {
  const hits = new Set(files.flatMap(({ passages }) => passages.flat().map(({ line }) => line)));
  return lines.flatMap((line): Block[] => {
    const { text, shortenedBy }: HitText = hits.has(line) ? { text: '' } : hitText(line.text, true, context);
    if (shortenedBy !== 'long-lines') return [];
    const row = shortened([line], text, shortenedBy);
    return [{ kind: 'minified line', lines: [line], reason: 'it may hold a hit', forms: [whole([row], 'must')] }];
  });
}

function repeatBlock({ label }: Frame, hits: Passage, first: Block): Block | undefined {
  const lines = hits.map(({ line }) => line);
  if (label === '' || isSliver(lines)) return undefined;
  const row = folded(lines, `${label} ${mark('the same hits as under this path above')}`, 'repeated-lines');
  return {
    kind: 'hits again',
    lines,
    heading: first,
    reason: 'the file was searched twice',
    forms: [whole([row], 'should')],
  };
}

// Search hits, with each path said once. Every file is named, and gets its best hit before any file gets its second.

import { mark } from '../../deliver/marks.js';
import type { Block } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { LOG_FILE } from '../../model/names.js';
import { runsOf } from '../../runs-of.js';
import { isSliver } from '../../select/sliver.js';
import { folded, shortened, whole } from '../blocks.js';
import type { Context, Finder, Reader } from '../reader.js';
import { byPlace } from '../samples.js';
import { sharedFolder } from '../shared-folder.js';
import { fileBlock, type RankedFile, readBlock } from './file-block.js';
import { type FileHits, type Passage, readFiles } from './files.js';
import { floodBlocks } from './flood.js';
import { hitText, soughtWords } from './hit-text.js';
import { formatOf, type HitFormat, readHits } from './hits.js';
import { INTERESTS, type Interest, interestsOf } from './interest.js';
import { type Frame, nameRow } from './rows.js';

/** Hits that a script prints, which the command line says nothing about. */
const GUESSED_FORMAT: HitFormat = { paths: true, bare: false, numbers: true, context: false, headings: false };
/** A compiler's `a.c:3:9: error` has the same start as a hit. */
const GUESSED_HIT = /^[^\s:]+\.\w+:\d+:(?!\d| ?(?:\w*(?:rror|arning)|note)\b)/;
/** It takes more lines to believe in hits that no part of the line is known to print. */
const MIN_HITS = { planned: 4, guessed: 15 };
/** Past this many files, not even one hit of each fits, so only some examples show theirs. */
const FLOOD = { files: 150, examples: 70 };
const STARTS_WITH_NUMBER = /^\s*\d/;

const searchesOf = ({ parts }: Context): Context['parts'] => parts.filter(({ output }) => output === 'search');

export const searchReader: Reader = {
  type: 'search',
  wrapping: 'own colour',
  read(lines, context) {
    const searches = searchesOf(context);
    const format = searches.length > 0 ? formatOf(searches) : GUESSED_FORMAT;
    const files = readFiles(lines, format, context);
    const { folder, heading } = folderOfAll(files);
    const interestOf = interestsOf(
      files.flatMap(({ passages }) => passages),
      soughtWords(context),
    );
    const rankOf = (passage?: Passage): number => INTERESTS.indexOf(interestOf.get(passage as Passage) as Interest);
    const ranked = files.map((file, at): RankedFile => {
      const passages = file.passages.toSorted((a, b) => rankOf(a) - rankOf(b));
      const interests = passages.map((passage) => interestOf.get(passage) as Interest);
      return {
        frame: frameOf(file, folder, lines, files[at + 1], context.next),
        hits: file.passages.flat(),
        passages,
        interests,
      };
    });
    ranked.sort((a, b) => rankOf(a.passages[0]) - rankOf(b.passages[0]));

    const readsLog = searches.some(({ files = [] }) => files.some((file) => LOG_FILE.test(file)));
    const mayBeRead = format.context && context.call.kind === 'shell' && !readsLog;
    const hitLines = new Set(ranked.flatMap(({ hits }) => hits.map(({ line }) => line)));
    const others = lines.filter((line) => !hitLines.has(line));
    const { blocks, namesSize } = blocksOf(ranked, mayBeRead, heading);
    return {
      blocks: [...(heading ? [heading] : []), ...blocks, ...others.flatMap((line) => cutHit(line, context))],
      budget: searches.length > 0 ? 'search' : 'answer',
      // The other lines may be a host's own headings.
      allowance: others.reduce((size, { body }) => size + body.length, namesSize),
    };
  },
};

/** `files` are in order of preference. */
function blocksOf(
  files: readonly RankedFile[],
  mayBeRead: boolean,
  heading?: Block,
): { blocks: Block[]; namesSize: number } {
  const isFlood = files.length > FLOOD.files;
  const isApart = ({ frame }: RankedFile, at: number): boolean =>
    !isFlood || at < FLOOD.examples || !/[^/]$/.test(frame.name);
  const blocks: Block[] = [];
  const earlier = new Map<string, Block>();
  let namesSize = 0;
  for (const [at, file] of files.entries()) {
    if (!isApart(file, at)) continue;
    const { hits } = file;
    // A search of `src/db` and `src` finds the same hits twice.
    const text = hits.map(({ line }) => line.text).join('\n');
    const first = earlier.get(text);
    const isRead = mayBeRead && file.frame.label === '';
    const repeat = first && repeatBlock(file.frame, hits, first);
    const block = repeat ?? {
      ...(isRead ? readBlock(file) : fileBlock(file, isFlood && at < FLOOD.examples)),
      heading,
    };
    if (!first) earlier.set(text, block);
    namesSize += nameRow(file.frame, hits, !first).text.length;
    blocks.push(block);
  }
  for (const folder of floodBlocks(files.filter((file, at) => !isApart(file, at)))) {
    blocks.push({ ...folder.block, heading });
    namesSize += folder.namesSize;
  }
  return { blocks, namesSize };
}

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
  const names = new Set(file.passages.flat().flatMap((hit) => hit.file ?? []));
  const [name = file.path] = names.size === 1 ? names : [];
  return { label: file.path.slice(folder.length), name: name.slice(folder.length), first, last, needsEnd };
}

/** Where a host cut the output, what is left of a minified line is no hit, but is clipped like one. */
function cutHit(line: Line, context: Context): Block[] {
  const { text, shortenedBy } = hitText(line.text, true, context);
  if (shortenedBy !== 'long-lines') return [];
  const forms = [whole([shortened([line], text, shortenedBy)], 'needed')] as const;
  return [{ kind: 'minified line', lines: [line], reason: 'it may hold a hit', forms }];
}

function repeatBlock({ label }: Frame, hits: RankedFile['hits'], first: Block): Block | undefined {
  const lines = hits.map(({ line }) => line);
  if (label === '' || isSliver(lines) || byPlace(lines[0] as Line, first.lines[0] as Line) < 0) return undefined;
  const row = folded(lines, `${label} ${mark('the same hits as under this path above')}`, 'repeated-lines');
  return {
    kind: 'hits again',
    lines,
    heading: first,
    reason: 'the file was searched twice',
    forms: [whole([row], 'should')],
  };
}

// A history in any format. A commit is one block, so its files can never stand under another commit.
import { counted, mark } from '../../deliver/marks.js';
import type { Block, Form, Row } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { findFlag } from '../../plan/flags.js';
import { runsOf } from '../../runs-of.js';
import { isSliver } from '../../select/sliver.js';
import { folded, shortened, whole } from '../blocks.js';
import { rowOf } from '../listing/paths.js';
import { diffstatRow } from '../listing/rows.js';
import type { Finder, Reader } from '../reader.js';

const GRAPH = /(?:[*|\\/_@○◆◉│][*|\\/_│ ]* )?/.source;
const HEADER = new RegExp(`^${GRAPH}(?:commit [\\da-f]{7,}|changeset: +\\d|r\\d+ \\| )`);
const HASH_FIRST = new RegExp(`^${GRAPH}[\\da-f]{7,64}\\b`);
const FIELD = /^(?:Merge|Author|Date): /;
const TOTAL = /^[|\\/ ]* \d+ files? changed\b/;
/** Rows of `--stat`, `--name-status` and `--summary`, also beside a graph. */
const FILE_ROW = /^[|\\/ ]* \S.* \| +(?:\d|Bin\b)|^[ACDMRT]\d*\t|^ (?:create|delete) mode \d|^ rename .*\(\d+%\)$/;
/** What `--name-only` prints. In a format without headers it could be a subject. */
const NAME_ROW = /^[^\s:]+$/;

const PATCH_FLAGS = '-p -u -U -c --cc --patch --unified --patch-with-stat';

/** A history no longer than this was probably asked for by its range, so each commit keeps its subject. */
const MAX_ALL_NAMED = 60;
/** What a commit's short form keeps. */
const SHORT = { messageLines: 12, files: 20 };

export const historyReader: Reader = {
  type: 'history',
  wrapping: 'own colour',
  read(lines, { next, parts }) {
    // Beside a graph, changed lines cannot be told from a message.
    if (parts.some(({ flags }) => findFlag(flags, '--graph') && findFlag(flags, PATCH_FLAGS)))
      return { blocks: [], budget: 'answer' };
    const { commits, isExact } = splitCommits(lines);
    const blocks = commits.map((commit, at) => {
      const heldByDiff = at === commits.length - 1 && next?.body.startsWith('diff --') === true;
      const block = commitBlock(commit, at === 0 && commits.length === 1, heldByDiff, commits.length <= MAX_ALL_NAMED);
      return isExact ? { ...block, counts: { noun: 'commit', items: commit.slice(0, 1) } } : block;
    });
    return { blocks, budget: 'answer' };
  },
};

/** Among other output, only commits with git's own headers can be told for sure. */
export const historyFinder: Finder = {
  reader: historyReader,
  find(lines) {
    let isInside = false;
    return runsOf(lines, ({ body }) => {
      const goesOn = FIELD.test(body) || /^(?: {4}|$)/.test(body) || FILE_ROW.test(body) || TOTAL.test(body);
      isInside = /^commit [\da-f]{7,}/.test(body) || (isInside && goesOn);
      return isInside;
    });
  },
};

/** Without headers or hashes, a commit that changed no file cannot be told from the next, so no count is exact. */
function splitCommits(lines: readonly Line[]): { commits: Line[][]; isExact: boolean } {
  const start = [HEADER, HASH_FIRST].find((pattern) => lines.slice(0, 3).some(({ body }) => pattern.test(body)));
  if (!start && !lines.some(({ body }) => TOTAL.test(body))) return { commits: [], isExact: false };

  let first: Line | undefined;
  let hasEnded = true;
  const commits = runsOf(lines, (line) => {
    const { body } = line;
    const starts = start ? start.test(body) : hasEnded && body !== '' && !FILE_ROW.test(body);
    if (starts) first = line;
    hasEnded = TOTAL.test(body) || (hasEnded && !starts);
    return first;
  });
  return { commits, isExact: start !== undefined };
}

/** `isOnly` says that the commit was asked for by itself, and `isHeading` that a diff follows it. */
function commitBlock(lines: readonly Line[], isOnly: boolean, isHeading: boolean, isNamed: boolean): Block {
  const headerEnd = endOfHeader(lines);
  const header = headerRows(lines.slice(0, headerEnd));
  const rest = lines.slice(headerEnd);
  const isFile = ({ body }: Line): boolean => FILE_ROW.test(body) || (headerEnd > 1 && NAME_ROW.test(body));
  const files = rest.filter(isFile);
  const message = rest.filter((line) => !isFile(line) && !TOTAL.test(line.body));
  const hasSubject = headerEnd === 1 && !HEADER.test(lines[0]?.body ?? '');

  const rowsWithout = (hidden: [lines: readonly Line[], noun: string][]): Row[] => {
    const marked = hidden.filter(([own]) => !isSliver(own));
    const gone = new Set(marked.flatMap(([own]) => own));
    const marks = marked.map(([own, noun]) => shortened(own, mark(`${counted(own.length, noun)} omitted`), 'ranking'));
    return [...header, ...rest.filter((line) => !gone.has(line)).map(squeezed), ...marks];
  };
  const messageAfter = (count: number): [Line[], string] => [withoutBlankEnd(message).slice(count), 'message line'];
  // The files with the largest changes say most about a commit.
  const smallFiles = files
    .toSorted((a, b) => changeOf(b) - changeOf(a))
    .slice(SHORT.files)
    .sort((a, b) => a.index - b.index);
  const subjectLines = hasSubject ? 0 : message.findIndex(({ body }) => /^[| ]* {4}\S|^summary:/.test(body)) + 1;
  const lazily = (name: string, tier: Form['tier'], hidden: () => [readonly Line[], string][]): Form => ({
    name,
    tier,
    get rows() {
      return rowsWithout(hidden());
    },
  });

  const all = whole(rowsWithout([]), 'may');
  const block = { kind: 'commit', lines };
  if (isOnly && !isHeading)
    return {
      ...block,
      reason: 'its message is prose that was asked for',
      forms: [all, lazily('short', 'must', () => [[smallFiles, 'more file']])],
    };
  const short = lazily('short', isHeading ? 'must' : 'may', () => [
    messageAfter(isHeading ? Number.POSITIVE_INFINITY : SHORT.messageLines),
    [smallFiles, 'more file'],
  ]);
  if (isHeading) return { ...block, reason: 'its diff follows', forms: [all, short] };
  if (!isNamed) return { ...block, reason: 'the first commits of a long history come first', forms: [all, short] };
  const subject = lazily('subject', 'should', () => [
    messageAfter(subjectLines || (hasSubject ? 0 : SHORT.messageLines)),
    [files, 'file'],
  ]);
  return { ...block, reason: 'every commit of a short history is named', forms: [all, short, subject] };
}

function endOfHeader(lines: readonly Line[]): number {
  let end = 1;
  while (FIELD.test(lines[end]?.body ?? '')) end++;
  return end > 1 && lines[end]?.body === '' ? end + 1 : end;
}

/** The hash, the author and the date on one line. */
function headerRows(header: readonly Line[]): readonly Row[] {
  if (header.length === 1) return header;
  const text = header.map((line) => line.text.replace(/^(?:Author|Date): +/, '')).join(' ');
  return [folded(header, text.trimEnd(), 'padding')];
}

function squeezed(line: Line): Row {
  const row = line.text === line.body ? diffstatRow(line) : undefined;
  // A message is indented further than a file's row.
  return row ? rowOf([line], row.lead + row.path + row.trail) : line;
}

const changeOf = (line: Line): number => Number(/ \| +(\d+)/.exec(line.body)?.[1] ?? 0);

const withoutBlankEnd = (lines: readonly Line[]): Line[] =>
  lines.slice(0, lines.findLastIndex(({ body }) => body !== '') + 1);

// A history in any format. A commit is one block, so its files can never stand under another commit.
import type { Line } from '../../model/line.js';
import { findFlag } from '../../plan/flags.js';
import { runsOf } from '../../runs-of.js';
import type { Finder, Reader } from '../reader.js';
import { commitBlock, FIELD, isFileRow, type Standing, TOTAL } from './commit.js';

const GRAPH = /(?:[*|\\/_][*|\\/_ ]* )?/.source;
/** Git's, Mercurial's and Subversion's. */
const HEADER = new RegExp(`^${GRAPH}(?:commit [\\da-f]{7,}|changeset: +\\d|r\\d+ \\| )`);
/** Beside a graph, only a commit's own line has the star. */
const HASH_FIRST = /^(?:[|\\/_ ]*\*[|\\/_ ]* )?[\da-f]{7,64}\b/;
const HASH = /^[[(]?[\da-f]{7,64}[\]):]?$/;
const IN_MESSAGE = /^(?: {4}|$)/;
const PATCH_FLAGS = '-p -u -U -c --cc --patch --unified --patch-with-stat';

/** The subjects of this many commits fit into the budget. */
const MAX_FEW = 60;

export const historyReader: Reader = {
  type: 'history',
  wrapping: 'own colour',
  read(lines, { next, parts }) {
    // Beside a graph, changed lines cannot be told from a message.
    const hidesChanges = parts.some(({ flags }) => findFlag(flags, '--graph') && findFlag(flags, PATCH_FLAGS));
    const isLog = parts.every(({ words }) => words?.[1] === 'log');
    const starts = lines.slice(0, 3).some(startsCommit) ? startsCommit : isLog ? ownFormatOf(lines) : undefined;
    const isMarked = starts !== undefined;
    // What has neither hashes nor totals may be a file, which `git show` prints when it is given the hash of one.
    const isHistory = isMarked || lines.some(({ body }) => TOTAL.test(body));
    const commits = isHistory && !hidesChanges ? splitCommits(lines, starts) : [];

    const blocks = commits.map((commit, at) => {
      const hasDiff = at === commits.length - 1 && next?.body.startsWith('diff --');
      const block = commitBlock(commit, standingOf(commits.length, hasDiff), HEADER.test(commit[0]?.body ?? ''));
      return isMarked ? { ...block, counts: { noun: 'commit', items: commit.slice(0, 1) } } : block;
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
      const goesOn = FIELD.test(body) || IN_MESSAGE.test(body) || isFileRow(body) || TOTAL.test(body);
      isInside = (body.startsWith('commit ') && HEADER.test(body)) || (isInside && goesOn);
      return isInside;
    });
  },
};

const startsCommit = ({ body }: Line): boolean => HEADER.test(body) || HASH_FIRST.test(body);

/** In a format such as `%ad %h %s`, every commit's line has the hash in the same field as the first. */
function ownFormatOf([first]: readonly Line[]): ((line: Line) => boolean) | undefined {
  const fieldsOf = ({ body }: Line): string[] => body.split(/[\s|,;]+/);
  const field = first ? fieldsOf(first).findIndex((text) => HASH.test(text)) : -1;
  return field < 0 ? undefined : (line) => !isFileRow(line.body) && HASH.test(fieldsOf(line)[field] ?? '');
}

function standingOf(commitCount: number, hasDiff = false): Standing {
  if (commitCount === 1 || hasDiff) return 'asked for';
  return commitCount <= MAX_FEW ? 'one of few' : 'one of many';
}

/** Where nothing marks a commit's start, it starts after a total. One that changed no file then joins the next. */
function splitCommits(lines: readonly Line[], isStart?: (line: Line) => boolean): Line[][] {
  let first: Line | undefined;
  let hasEnded = true;
  return runsOf(lines, (line) => {
    const { body } = line;
    const starts = isStart ? isStart(line) : hasEnded && body !== '' && !isFileRow(body);
    if (starts) first = line;
    hasEnded = TOTAL.test(body) || (hasEnded && !starts);
    return first;
  });
}

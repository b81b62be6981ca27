// Diffs in other forms than git's, and those of git's that lost their header. They stay as they are.
import type { Line } from '../model/line.js';
import { runsOf } from '../runs-of.js';
import { peelLanes } from '../unwrap/lanes.js';
import { plainBlock } from './blocks.js';
import { endOfHunks, HUNK_START } from './git/hunks.js';
import type { Context, Finder, Reader } from './reader.js';

const changesReader: Reader = {
  type: 'changes',
  wrapping: 'none',
  read: (lines) => ({ blocks: [plainBlock('diff', lines, 'must', 'changed lines are source')], budget: 'answer' }),
};

/** `3,5c3`, the start of a change in diff's own form. */
const PLAIN_START = /^\d+(?:,\d+)?[acd]\d+(?:,\d+)?$/;
const PLAIN_CHANGE = /^[<>](?: |$)|^---$|^\\ /;
const CONTEXT_START = /^\*{15}(?: |$)/;
const CONTEXT_CHANGE = /^[ !+-](?: |$)|^$|^(?:\*\*\*|---) \d/;
/** A test's comparison says `--- expected`. A file has a time after its name, or a folder in it. */
const FILE_NAME = /^--- (?:[^\t]+\t|\S*\/)/;
const ANY_START = /(?:^|\s)(?:@@ -\d|[\d,]+[acd][\d,]+$|\*{15})/;

/** A diff of two files that another program printed, also behind a task runner's prefix. */
export const otherDiffFinder: Finder = {
  reader: changesReader,
  find(lines, context) {
    if (!lines.some(({ body }) => ANY_START.test(body))) return [];
    // In a CI log, a diff is one more thing that a step printed.
    const inner = context.parts.some(({ output }) => output === 'log') ? lines : peelLanes(lines, false);
    const runs: Line[][] = [];
    for (let at = 0; at < inner.length; at++) {
      const end = endOfDiff(inner, at, context);
      if (end > at) runs.push(lines.slice(at, end));
      at = Math.max(at, end - 1);
    }
    return runs;
  },
};

/** Returns `start` where no diff starts. */
function endOfDiff(lines: readonly Line[], start: number, { parts }: Context): number {
  const bodyAt = (at: number): string => lines[at]?.body ?? '\0';
  const endOfRun = (change: RegExp): number => {
    let end = start + 1;
    while (change.test(bodyAt(end))) end++;
    return end > start + 1 ? end : start;
  };
  if (PLAIN_START.test(bodyAt(start))) return endOfRun(PLAIN_CHANGE);
  if (CONTEXT_START.test(bodyAt(start)) && /^\*\*\* \d/.test(bodyAt(start + 1))) return endOfRun(CONTEXT_CHANGE);
  if (!bodyAt(start).startsWith('--- ') || !HUNK_START.test(bodyAt(start + 2))) return start;
  const mayBeComparison = parts.some(({ output }) => output === 'tests') || !FILE_NAME.test(bodyAt(start));
  return mayBeComparison && parts.some(({ output }) => output !== 'answer') ? start : endOfHunks(lines, start + 2);
}

/** Changed lines whose header `tail` or the host has cut off. */
export const looseHunkFinder: Finder = {
  reader: changesReader,
  find: (lines) =>
    runsOf(lines, ({ body }) => /^(?:[ +\\@-]|$)/.test(body)).filter((run) =>
      run.some(({ body }) => /^[+-]/.test(body)),
    ),
};

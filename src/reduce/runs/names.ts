// The names of failed tests: each is said once, and all of them are said before any has its detail.

import { mark, others } from '../../deliver/marks.js';
import { commonPrefix } from '../folds/prefixes.js';
import { type Line, omit, replace, rewrite, runsOf, shownSize } from '../lines.js';
import { DURATION, FAILURE } from '../signals.js';
import type { Block } from './blocks.js';

const NAMES_PER_LINE = 25;
/** A character a test. With a failure among them they stay, unless a summary says more. */
const PROGRESS_MARKS = /^(?:\S+\.py )?[.sxXFE]+ *\[ *\d+%\]$/;

const testName = ({ lane, body }: Line): string =>
  body.replace(/^[\s_=●✖✘×✕-]*(?:FAIL:? +|not ok \d+ - |\d+\) )?|[\s_=─-]*$/g, '').replace(DURATION, '') || lane;

/** The last word of a name is the test's own; what stands before it is spelled differently from place to place. */
const ownWord = (name: string): string => /\w+(?:\[.*\])?$/.exec(name.slice(-200))?.[0] ?? '';

const isSummary = (line: Line): boolean => line.role === 'outcome' && FAILURE.test(line.body);

/** Marks the blocks whose test the tool's own summary names, and leaves out those that say nothing more. */
export function markSummarised(lines: readonly Line[], blocks: readonly Block[], omits: boolean): void {
  const summarised = new Set(
    lines.filter(isSummary).flatMap(({ body, lane }) => body.split(' - ', 1).map((name) => lane + ownWord(name))),
  );
  if (summarised.size === 0) return;
  for (const line of omits ? lines : []) {
    if (!PROGRESS_MARKS.test(line.body)) continue;
    line.role = 'routine';
    omit(line, 'routine');
  }
  for (const block of blocks) {
    const { head, rest } = block;
    const name =
      head.role === 'failed-test'
        ? testName(head)
        : (/^\S+::.+(?= (?:FAILED|ERROR))|(?<=(?:FAILED|ERROR) )\S+::.+$/.exec(head.body)?.[0] ?? '');
    block.isSummarised = /test/i.test(ownWord(name)) && summarised.has(head.lane + ownWord(name));
    if (!block.isSummarised || !omits || head.role === 'failed-test' || rest.length > 0) continue;
    head.role = 'routine';
    head.pinned = false;
    omit(head, 'routine');
  }
}

/** A long summary loses its messages, which the failures above it hold, and says its file once a line. */
export function packSummary(lines: readonly Line[], maxSize: number): void {
  const summary = lines.filter((line) => line.state === 'shown' && isSummary(line));
  if (shownSize(summary) <= maxSize) return;
  const listed = new Set(summary);
  for (const run of runsOf(
    lines,
    (line) => listed.has(line) && !line.pinned && /^.*::/.exec(line.text.split(' - ', 1)[0] ?? '')?.[0],
  )) {
    for (let at = 0; at + 1 < run.length; at += NAMES_PER_LINE) {
      const members = run.slice(at, at + NAMES_PER_LINE);
      const names = members.map(({ text }) => text.split(' - ', 1)[0] ?? '');
      const prefix = /^.*::/.exec(names.reduce(commonPrefix))?.[0] ?? '';
      replace(members, `${prefix} ${names.map((name) => name.slice(prefix.length)).join(', ')}`, 'grouping', true);
    }
  }
}

const unnamed = (blocks: readonly Block[]): Line[] =>
  blocks
    .filter(({ head, isTwin, isSummarised }) => head.role === 'failed-test' && !isTwin && !isSummarised)
    .map(({ head }) => head);

const labelOf = (head: Line): string => `${head.lane}${testName(head)}`;

/** The room to set aside, so that the failures which do not fit can still be named. */
export const namesSize = (blocks: readonly Block[]): number =>
  [...new Set(unnamed(blocks).map(labelOf))].reduce((size, name) => size + name.length + 2, 0);

/** Names the failed tests that were left out, beside the first one that is shown. */
export function nameOmitted(blocks: readonly Block[], maxSize: number, mayBeMore: boolean): void {
  const heads = unnamed(blocks);
  const shown = heads.filter(({ state }) => state === 'shown');
  const said = new Set(shown.map(labelOf));
  const names = [...new Set(heads.filter(({ state }) => state === 'omitted').map(labelOf))].filter(
    (name) => !said.has(name),
  );
  const [first] = heads;
  if (!first || names.length === 0) return;
  let room = maxSize;
  const fitting = names.filter((name) => {
    room -= name.length + 2;
    return room >= 0;
  });
  fitting.push(...others(names.length - fitting.length, mayBeMore));
  const beside = shown[0] ?? first;
  beside.state = 'shown';
  rewrite(beside, `${mark(`failed tests whose lines are omitted: ${fitting.join(', ')}`)}\n${beside.text}`, 'grouping');
}

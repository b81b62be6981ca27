// Reads a run of tests, a compiler, a linter, an installer, or a CI job that has them inside.
import { type Block, EVERY_FOLD } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { runsOf } from '../../runs-of.js';
import { plainBlock, whole } from '../blocks.js';
import { clipped } from '../clip.js';
import type { Context, Reader } from '../reader.js';
import { timedRun } from './clock.js';
import { withoutEvent } from './events.js';
import { failureBlocks } from './failure-blocks.js';
import type { Item, ItemKind } from './items.js';
import { listBlock, outcomeBlocks } from './outcomes.js';
import type { RunLine } from './roles.js';
import { parseRun, type Run } from './run.js';
import { titleBlock, unreadBlocks } from './step-blocks.js';
import { textBlocks } from './text.js';

const LINE_LENGTH = 300;
/** A report that is longer than this many lines is chosen in parts. */
const REPORT_LINES = 20;
const MAX_PACKAGES_ASKED = 20;
/** A character for each test, with a failure among them. In a run that was cut short, nothing else tells of it. */
const FAILED_MARKS = /^(?:\S+ )?[.sxXS*]*[FE][.sxXS*FE]*(?: +\[ *\d+%\])?$/;
const MAX_MARK_LINES = 20;

export const runReader: Reader = {
  type: 'run',
  wrapping: 'terminal and lanes',
  folds: EVERY_FOLD,
  read(wrapped, context) {
    const mayUnwrap = context.allows('boilerplate') && !context.call.mayBeParsed;
    const untimed = context.allows('timestamps') ? timedRun(wrapped) : undefined;
    const lines = untimed ?? (mayUnwrap ? wrapped.map(withoutEvent) : wrapped);
    const run = parseRun(lines, context, untimed !== undefined);
    return { blocks: blocksOf(run, context), budget: run.budget };
  },
};

function blocksOf(run: Run, context: Context): Block[] {
  const ofKind = (...kinds: ItemKind[]): Item[] =>
    run.items.filter((item) => kinds.includes(item.kind) && !run.repeats.has(item));
  const titles = new Map(run.steps.flatMap(({ title }) => (title ? [[title, titleBlock(title, run)] as const] : [])));
  const titleOf = (item: Item): Block | undefined => titles.get(run.stepOf.get(item) as Line);
  const headings = new Map(ofKind('heading').map((item) => [item, headingBlock(item.lines, run, titleOf(item))]));
  const blockOver = (item: Item): Block | undefined => headings.get(item.heading as Item) ?? titleOf(item);

  const failures = failureBlocks(ofKind('failed test', 'error', 'warning'), run, blockOver);
  const repeats = run.items.filter((item) => run.repeats.has(item));
  const list = repeats.filter(({ head }) => head.role === 'listed');
  const noise = [...ofKind('routine'), ...repeats.filter(({ head }) => head.role !== 'listed')];
  const stays = routineThatStays(run, context);
  return [
    ...failures.blocks,
    ...outcomeBlocks(ofKind('outcome'), run),
    ...(list.length > 0 ? [listBlock(list, run, blockOver(list[0] as Item))] : []),
    ...ofKind('report').flatMap((item) => reportBlocks(item, run, blockOver(item))),
    ...diffBlocks(ofKind('diff'), blockOver),
    ...textBlocks(ofKind('text'), run, blockOver),
    ...noise.flatMap((item) => routineBlocks(item, run, stays, blockOver(item))),
    ...[...headings].flatMap(([item, block]) => (failures.hiddenHeadings.has(item) ? [] : [block])),
    ...titles.values(),
    ...run.steps.flatMap((step) => unreadBlocks(step, run, titles.get(step.title as Line))),
  ];
}

function headingBlock(lines: readonly Line[], run: Run, heading?: Block): Block {
  const isVital = lines.some(({ index }) => run.vital.lines.has(index));
  const rows = lines.map((line) => clipped(line, LINE_LENGTH));
  // A run that ends on a heading stopped there: in a test that hangs, or where the agent cut it.
  const isLast = run.items.at(-1)?.lines === lines;
  const tier = isVital || isLast ? 'needed' : 'routine';
  return { kind: 'heading', lines, heading, reason: 'it is shown with what is under it', forms: [whole(rows, tier)] };
}

/** A hunk stays whole, under the header that names its file. */
function diffBlocks(hunks: readonly Item[], blockOver: (item: Item) => Block | undefined): Block[] {
  let header: Block | undefined;
  return hunks.map((item) => {
    const isHeader = item.head.body.startsWith('diff ');
    const heading = item.head.body.startsWith('@@') && header ? header : blockOver(item);
    const block = plainBlock('hunk', item.lines, 'should', 'it shows what a check wants changed');
    const hunk = { ...block, heading, counts: isHeader ? undefined : { noun: 'hunk', items: [item.head] } };
    if (isHeader) header = hunk;
    return hunk;
  });
}

/** What a flag asked for, such as coverage, is an answer. */
function reportBlocks({ lines }: Item, run: Run, heading?: Block): Block[] {
  if (run.isLog && run.budget === 'failure')
    return [plainBlock('report', lines, 'routine', 'the log is read for its failure')];
  const parts = runsOf(lines, (line) => Math.floor((line.index - (lines[0]?.index ?? 0)) / REPORT_LINES));
  const blocks = parts.map(
    (part): Block => ({ ...plainBlock('report', part, 'may', 'a flag asked for it'), budget: 'answer' }),
  );
  // Its first part has the names of the columns, and its last the totals.
  const [first, ...rest] = blocks as [Block, ...Block[]];
  const top = { ...first, heading };
  return [top, ...[...rest.slice(-1), ...rest.slice(0, -1)].map((block) => ({ ...block, heading: top }))];
}

/** `uv add httpx` is a question about httpx, whose line looks like any other. A run with no verdict shows where it stopped. */
function routineThatStays(run: Run, { parts }: Context): Set<number> {
  const lines = run.endings.flat();
  const operands = parts.flatMap(({ output, words = [] }) =>
    output === 'progress' ? words.slice(2, MAX_PACKAGES_ASKED) : [],
  );
  const answers = operands.flatMap((word) => {
    const name = /^[@\w][\w./-]{2,}/.exec(word)?.[0] ?? '';
    return lines.findLast(({ body }) => /^ *[+-] /.test(body) && body.split(/[ =]|\b@/).includes(name)) ?? [];
  });
  const last = run.items.some(({ kind }) => kind === 'outcome') ? [] : lines.slice(-1);
  const failedMarks = run.hasFailedTests
    ? []
    : lines.filter(({ body }) => FAILED_MARKS.test(body)).slice(0, MAX_MARK_LINES);
  return new Set([...run.vital.lines, ...[...answers, ...failedMarks, ...last].map(({ index }) => index)]);
}

function routineBlocks(item: Item, run: Run, stays: ReadonlySet<number>, heading?: Block): Block[] {
  const hasRunner = run.rules.some(({ output }) => output === 'tests');
  return runsOf(item.lines, ({ index }) => (stays.has(index) ? 'stays' : 'goes')).map((lines): Block => {
    if (stays.has((lines[0] as RunLine).index))
      return { ...plainBlock('text', lines, 'needed', 'it answers the command, or says where it stopped'), heading };
    const passes = run.skimmed ? [] : lines.filter(({ role }) => role === 'passed');
    const isAnswer = run.isAnswer && passes.some(({ isKnown }) => !isKnown);
    const block = plainBlock('routine', lines, isAnswer ? 'may' : 'routine', 'it says only that work went as usual');
    const counts =
      passes.length > 0 ? { noun: hasRunner ? 'passing test' : 'passing check', items: passes } : undefined;
    return { ...block, counts, heading: isAnswer ? heading : undefined };
  });
}

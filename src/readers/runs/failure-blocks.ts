// Turns a run's failures and warnings into blocks, and says how much each is wanted.
import { groupBy } from '../../group-by.js';
import type { Block } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { plainBlock } from '../blocks.js';
import { dissect, type Failure } from './failure.js';
import { groupBlock, type Wants } from './group-block.js';
import { alone, type Group, groupsOf } from './groups.js';
import type { Item } from './items.js';
import type { Run } from './run.js';
import { firstNamed } from './test-names.js';

/** Where there is room, a mark names this many. Beside the runner's own list, it names only a small group. */
const MOST_NAMED = { usual: 30, besideList: 5 };
/** Each distinct failure keeps a line, up to this many. Past that they are counted. */
const MAX_LINES = 100;
const FIRST_TESTS_IN_LOG = 3;
/** A log has many lines that only look like errors, but it ends with those that stopped it. */
const LAST_IN_LOG = 3;

export interface FailureBlocks {
  blocks: Block[];
  /** The headings that went into a mark with all that is under them. */
  hiddenHeadings: Set<Item>;
}

export function failureBlocks(
  items: readonly Item[],
  run: Run,
  blockOver: (item: Item) => Block | undefined,
): FailureBlocks {
  const reports = withDuplicates(items.map(dissect));
  const failures = [...reports.keys()];
  const errors = failures.filter(({ item }) => item.kind !== 'warning');
  const warnings = failures.filter(({ item }) => item.kind === 'warning');
  const grouping = { vital: run.vital, joinsAlike: !run.isCut };
  const group = (some: readonly Failure[]): Group[] => (run.groups ? groupsOf(some, grouping) : some.map(alone));
  const [errorGroups, warningGroups] = [group(errors), group(warnings)];

  const hidden = [...errorGroups, ...warningGroups].flatMap(({ same, alike }) => [...same, ...alike]);
  const headings = headingsOnlyOver(hidden, run);
  const reportedLines = (failure: Failure): Line[] => (reports.get(failure) ?? []).flatMap(({ item }) => item.lines);
  const linesOf = (failure: Failure): Line[] => [
    ...(headings.get(failure.item)?.lines ?? []),
    ...reportedLines(failure),
  ];
  const unlisted = errors.filter(({ item }) => !run.listed.has(item));
  const named = new Set([
    ...firstNamed(unlisted, ({ name }) => name),
    ...errors.filter(({ item }) => run.vital.placed.has(item.head.index)),
  ]);
  const namedWithRoom = (some: readonly Failure[]): readonly Failure[] => {
    const isListed = some.every(({ item }) => run.listed.has(item));
    if (isListed) return some.length <= MOST_NAMED.besideList ? some : [];
    return run.isCut ? some : some.slice(0, MOST_NAMED.usual);
  };
  const around = { vital: run.vital, named, namedWithRoom, linesOf, skimmed: run.skimmed };

  const isOwed = (failure: Failure): boolean =>
    (named.has(failure) && failure.name !== undefined) ||
    run.vital.placed.has(failure.item.head.index) ||
    run.vital.lines.has(failure.item.head.index);
  const holdsNames = ({ example, same, alike }: Group): boolean => [example, ...same, ...alike].some(isOwed);
  const families = errorGroups.filter(({ novelty }) => novelty === 'family').length;
  const duplicates = [...errorGroups, ...warningGroups].flatMap(({ example }) => reports.get(example)?.slice(1) ?? []);
  const blockFor = (one: Group, wants: Wants): Block =>
    groupBlock(one, run.isAnswer ? { ...wants, whole: 'may' } : wants, around, blockOver(one.example.item));
  const blocks = [
    ...errorGroups.map((one, at) =>
      blockFor(one, wantsOfError({ ...one, holdsNames: holdsNames(one) }, at, families, run)),
    ),
    ...warningGroups.map((one) => blockFor({ ...one, isFirst: false }, wantsOfWarning(one, run))),
    ...duplicates.map(({ item }) =>
      plainBlock('repeat', item.lines, run.isAnswer ? 'may' : 'routine', 'the tool printed it before'),
    ),
  ];
  return { blocks, hiddenHeadings: new Set(headings.values()) };
}

function wantsOfError(group: Group & { holdsNames: boolean }, at: number, families: number, run: Run): Wants {
  const { example, novelty, isFirst, holdsNames } = group;
  const isLast = novelty === 'family' && at >= families - LAST_IN_LOG;
  const keepsALine = run.isLog ? isLast : at < MAX_LINES;
  const least = isFirst || holdsNames || keepsALine ? 'needed' : 'may';
  if (example.inDependency) return { least, core: 'may', reason: 'it is in a dependency' };
  if (novelty === 'values') return { least, core: 'may', reason: 'only its values set it apart from an earlier one' };
  // In a log, one tool after another reports the same failure, so only a test's own report may stretch the budget.
  const stretches = least === 'needed' && (!run.isLog || (example.name !== undefined && at < FIRST_TESTS_IN_LOG));
  return { least, core: stretches ? 'should' : 'may', reason: 'it is a distinct cause of failure' };
}

function wantsOfWarning({ example, novelty }: Group, run: Run): Wants {
  const isVital = example.item.lines.some(({ index }) => run.vital.lines.has(index));
  const isNew = novelty === 'family';
  const stretches = isNew && !run.isLog && !run.hasFailedTests;
  const least = isVital ? 'needed' : stretches ? 'should' : 'may';
  return { least, core: 'may', reason: isNew ? 'it is a distinct warning' : 'it is like an earlier warning' };
}

/** A tool that prints a failure twice, as in a closing summary, has not made two. Each list starts with the original. */
function withDuplicates(all: readonly Failure[]): Map<Failure, Failure[]> {
  const keyOf = (failure: Failure): unknown => {
    const { item, name, place, message } = failure;
    if (!name && !place) return failure;
    return [item.head.lane, name, place?.text, ...message.map(({ text }) => text.trim())].join('\n');
  };
  return new Map([...groupBy(all, keyOf).values()].map((reports) => [reports[0] as Failure, reports]));
}

/** Each heading that has only `hidden` failures under it, by the first of them. */
function headingsOnlyOver(hidden: readonly Failure[], run: Run): Map<Item, Item> {
  const isHidden = new Set(hidden.map(({ item }) => item));
  const below = groupBy(
    run.items.filter(({ kind, heading }) => heading && kind !== 'routine'),
    ({ heading }) => heading as Item,
  );
  const emptied = [...below].filter(([, children]) => children.every((child) => isHidden.has(child)));
  const isVital = ({ head }: Item): boolean => run.vital.lines.has(head.index);
  return new Map(
    emptied.filter(([heading]) => !isVital(heading)).map(([heading, [first]]) => [first as Item, heading]),
  );
}

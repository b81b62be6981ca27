// Turns a run's failures and warnings into blocks, and says how much each is wanted.
import { groupBy } from '../../group-by.js';
import type { Block } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { dissect, type Failure } from './failure.js';
import { groupBlock, type Wants } from './group-block.js';
import { alone, type Group, groupsOf } from './groups.js';
import type { Item } from './items.js';
import type { Run } from './run.js';

const FIRST_NAMES = 20;
/** Where there is room, a mark names this many. Beside the runner's own list, it names only a small group. */
const MOST_NAMED = { usual: 30, besideList: 5 };
/** Each family keeps a line, up to this many. A log has many lines that only look like errors. */
const MAX_FAMILIES = { run: 100, log: 10 };
/** A log ends with the errors that stopped it. */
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
  const { failures, duplicates } = withoutDuplicates(items.map(dissect));
  const errors = failures.filter(({ item }) => item.kind !== 'warning');
  const warnings = failures.filter(({ item }) => item.kind === 'warning');
  const grouping = { vital: run.vital, joinsAlike: !run.isCut };
  const group = (some: readonly Failure[]): Group[] => (run.groups ? groupsOf(some, grouping) : some.map(alone));
  const [errorGroups, warningGroups] = [group(errors), group(warnings)];

  const hidden = [...errorGroups, ...warningGroups].flatMap(({ same, alike }) => [...same, ...alike]);
  const headings = headingsOnlyOver(hidden, run);
  const linesOf = ({ item }: Failure): readonly Line[] => [...(headings.get(item)?.lines ?? []), ...item.lines];
  const unlisted = errors.filter(({ item }) => !run.listed.has(item));
  const named = new Set([
    ...unlisted.slice(0, FIRST_NAMES),
    ...errors.filter(({ item }) => run.vital.placed.has(item.head.index)),
  ]);
  const namedWithRoom = (some: readonly Failure[]): readonly Failure[] => {
    const isListed = some.every(({ item }) => run.listed.has(item));
    if (isListed) return some.length <= MOST_NAMED.besideList ? some : [];
    return run.isCut ? some : some.slice(0, MOST_NAMED.usual);
  };
  const around = { vital: run.vital, named, namedWithRoom, linesOf, skimmed: run.skimmed };

  const leaders = errorGroups.filter(({ leads }) => leads).length;
  const blockFor = (one: Group, wants: Wants): Block => groupBlock(one, wants, around, blockOver(one.example.item));
  const blocks = [
    ...errorGroups.map((one, at) => blockFor(one, wantsOfError(one, at, leaders, run))),
    ...warningGroups.map((one) => blockFor({ ...one, isFirst: false }, wantsOfWarning(one, run))),
    ...duplicates.map(duplicateBlock),
  ];
  return { blocks, hiddenHeadings: new Set(headings.values()) };
}

function wantsOfError({ example, leads, isFirst }: Group, at: number, leaders: number, run: Run): Wants {
  const isLast = run.isLog && leads && at >= leaders - LAST_IN_LOG;
  const keepsALine = leads && at < MAX_FAMILIES[run.isLog ? 'log' : 'run'];
  const least = isFirst || isLast || keepsALine || (!run.isLog && !leads) ? 'must' : 'may';
  if (example.inDependency) return { least, core: 'may', reason: 'it is in a dependency' };
  if (!leads) return { least, core: 'may', reason: 'it differs from an earlier failure only in its values' };
  const core = least === 'must' && (!run.isLog || example.name) ? 'should' : 'may';
  return { least, core, reason: 'it is a distinct cause of failure' };
}

function wantsOfWarning({ example, leads }: Group, run: Run): Wants {
  const isVital = example.item.lines.some(({ index }) => run.vital.lines.has(index));
  const least = isVital ? 'must' : leads && run.hasPassed ? 'should' : 'may';
  return { least, core: 'may', reason: leads ? 'it is a distinct warning' : 'it is like an earlier warning' };
}

/** A tool that prints a failure twice, as in a closing summary, has not made two. */
function withoutDuplicates(all: readonly Failure[]): { failures: Failure[]; duplicates: Failure[] } {
  const seen = new Set<string>();
  const isNew = ({ item, name, place, message }: Failure): boolean => {
    if (!name && !place) return true;
    const key = [item.head.lane, name, place?.text, ...message.map(({ text }) => text.trim())].join('\n');
    return !seen.has(key) && Boolean(seen.add(key));
  };
  const sorted = groupBy(all, isNew);
  return { failures: sorted.get(true) ?? [], duplicates: sorted.get(false) ?? [] };
}

function duplicateBlock({ item: { lines, head } }: Failure): Block {
  const forms: Block['forms'] = [{ name: 'whole', tier: 'routine', rows: lines }];
  const counts = { noun: 'repeated report', items: [head] };
  return { kind: 'repeat', lines, reason: 'the tool printed it before', forms, counts, mechanism: 'grouping' };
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

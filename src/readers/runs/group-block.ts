// The forms of a failure, with the mark for the others of its kind: one line or its gist, its core, in full, and whole.
import { counted, mark } from '../../deliver/marks.js';
import type { Block, Form, Row, Tier } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { isSliver } from '../../select/sliver.js';
import { shortened, whole } from '../blocks.js';
import { clip, clipped } from '../clip.js';
import { CHANGED, type Failure } from './failure.js';
import { hiddenFrameMarks } from './frame-marks.js';
import type { Group } from './groups.js';
import { type Naming, othersMarks } from './others.js';
import type { RunLine } from './roles.js';
import { coreOf, fullOf, gistOf, headlinesOf } from './views.js';
import type { Vital } from './vital.js';

export interface Wants {
  /** The tier of the smallest form, which is the gist of one of the first failures and one line of any other. */
  least: Tier;
  core: Tier;
  whole?: Tier;
  reason: string;
}

export interface Surroundings {
  vital: Vital;
  /** The failures whose names or places always stay. */
  named: ReadonlySet<Failure>;
  /** Those of one mark that are named too, where there is room. */
  namedWithRoom(failures: readonly Failure[]): readonly Failure[];
  /** The lines that go into a mark with a failure: its own, its repeats, and a heading with nothing else under it. */
  linesOf(failure: Failure): readonly Line[];
  skimmed: boolean;
}

/** The characters that a line keeps in each form. Beside a comparison's changed lines, the whole values say little. */
const LINE_LENGTH = { line: 160, gist: 240, besideChanges: 160, core: 400, full: 1000 };
/** So few failures with other values are always named, with those values. */
const FEW_ALIKE = 4;
const RULE = /(?<!\S)([_=─━-])\1{5,}(?!\S)/g;

export function groupBlock(group: Group, wants: Wants, around: Surroundings, heading?: Block): Block {
  const { example, same, alike } = group;
  const { item } = example;
  const hidden = [...same, ...alike].flatMap(around.linesOf);
  const vital = item.lines.filter(({ index }) => around.vital.lines.has(index) || around.vital.placed.has(index));
  const marksWith = (more: readonly Failure[], values: boolean): string[] => {
    const alsoNamed = new Set(more);
    const naming: Naming = {
      isNamed: (failure) => around.named.has(failure) || alsoNamed.has(failure),
      isQuoted: (failure) => around.vital.lines.has(failure.item.head.index),
      values,
    };
    return othersMarks({ example, same, alike, mayBeMore: around.skimmed }, naming);
  };
  const counts = alike.length <= FEW_ALIKE ? marksWith(alike, true) : marksWith([], false);
  const names = (): string[] => marksWith([same, alike].flatMap(around.namedWithRoom), true);
  const rowsOf = (shown: readonly RunLine[], length: number, marks: readonly string[]): Row[] => {
    const rows = clippedRows(example, shown, length);
    if (marks.length === 0) return rows;
    const after = shown.findLast(({ role }) => role !== 'blank');
    return [...rows, { ...shortened(hidden, marks.join('\n'), 'grouping'), after }];
  };
  const withFrames = (shown: readonly RunLine[], length: number, marks: readonly string[]): Row[] => [
    ...rowsOf(shown, length, marks),
    ...hiddenFrameMarks(item.lines, shown),
  ];

  const headlines = headlinesOf(example, vital);
  const isOneLine = !group.isFirst && !isSliver(item.lines.filter((line) => !headlines.includes(line)));
  const least = isOneLine ? [oneLine(example, headlines, hidden, counts)] : undefined;
  const lines = hidden.length > 0 ? [...item.lines, ...hidden].sort((a, b) => a.index - b.index) : item.lines;
  const forms: Block['forms'] = [
    whole(lines, wants.whole ?? 'routine'),
    lazyForm('full', 'may', () => withFrames(fullOf(example, vital), LINE_LENGTH.full, names()), 'stack-frames'),
    lazyForm('core', wants.core, () => withFrames(coreOf(example, vital), LINE_LENGTH.core, counts)),
    lazyForm(
      least ? 'one line' : 'gist',
      wants.least,
      () => least ?? rowsOf(gistOf(example, vital), LINE_LENGTH.gist, counts),
    ),
  ];
  const heads = [example, ...same, ...alike].map((failure) => failure.item.head);
  const gist = headlinesOf(example, []);
  return {
    kind: item.kind,
    lines,
    heading,
    reason: wants.reason,
    forms,
    gist,
    counts: { noun: item.kind, items: heads },
  };
}

function lazyForm(name: string, tier: Tier, build: () => Row[], mechanism?: Form['mechanism']): Form {
  let rows: Row[] | undefined;
  return {
    name,
    tier,
    mechanism,
    get rows() {
      rows ??= build();
      return rows;
    },
  };
}

function clippedRows({ name, message }: Failure, lines: readonly RunLine[], length: number): Row[] {
  const isChange = ({ body }: Line): boolean => CHANGED.test(body);
  const isComparison = name !== undefined && message.some(isChange);
  return lines.map((line) => clipped(line, isComparison && !isChange(line) ? LINE_LENGTH.besideChanges : length));
}

function oneLine({ item }: Failure, shown: readonly RunLine[], hidden: readonly Line[], marks: readonly string[]): Row {
  const said = shown.map(({ text }) => clip(text.trim().replace(RULE, '$1$1$1'), LINE_LENGTH.line));
  const rest = mark(`${counted(item.lines.length - shown.length, 'line')} omitted`);
  return shortened([...item.lines, ...hidden], [...said, rest, ...marks].join(' '), 'ranking');
}

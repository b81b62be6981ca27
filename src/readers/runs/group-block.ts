// The forms of a failure, with the mark for the others of its kind: one line, its gist, its core, in full, and whole.
import { counted, mark } from '../../deliver/marks.js';
import type { Block, Form, Row, Tier } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { isSliver } from '../../select/sliver.js';
import { shortened, whole } from '../blocks.js';
import { clip, clipped } from '../clip.js';
import { CHANGED, type Failure } from './failure.js';
import type { Group } from './groups.js';
import { othersMarks } from './others.js';
import type { RunLine } from './roles.js';
import { coreOf, fullOf, gistOf } from './views.js';
import type { Vital } from './vital.js';

export interface Wants {
  /** The tier of the smallest form, which is the gist of one of the first failures and one line of any other. */
  least: Tier;
  core: Tier;
  reason: string;
}

export interface Surroundings {
  vital: Vital;
  /** The failures whose names or places always stay. */
  named: ReadonlySet<Failure>;
  /** Those of one mark that are named too, where there is room. */
  namedWithRoom(failures: readonly Failure[]): readonly Failure[];
  /** Lines that go with the failures in the mark, such as a heading that has nothing else under it. */
  linesOf(failure: Failure): readonly Line[];
  skimmed: boolean;
}

/** The characters that a line keeps in each form. Beside a comparison's changed lines, the whole values say little. */
const LINE_LENGTH = { line: 160, gist: 240, besideChanges: 160, core: 400, full: 1000 };

const RULE = /(?<!\S)([_=─━-])\1{5,}(?!\S)/g;

export function groupBlock(group: Group, wants: Wants, around: Surroundings, heading?: Block): Block {
  const { example, same, alike } = group;
  const { item } = example;
  const hidden = [...same, ...alike].flatMap(around.linesOf);
  const vital = item.lines.filter(({ index }) => around.vital.lines.has(index) || around.vital.placed.has(index));
  const others = { example, same, alike, mayBeMore: around.skimmed };
  const withinReach = new Set([same, alike].flatMap(around.namedWithRoom));
  const brief = othersMarks(others, (failure) => around.named.has(failure), false);
  const listed = (): string[] =>
    othersMarks(others, (failure) => around.named.has(failure) || withinReach.has(failure), true);

  const hasChanges = item.kind === 'failed test' && example.message.some(({ body }) => CHANGED.test(body));
  const inPlace = (lines: readonly RunLine[], length: number, marks: readonly string[]): Row[] => {
    const rows = lines.map((line) =>
      clipped(line, hasChanges && !CHANGED.test(line.body) ? LINE_LENGTH.besideChanges : length),
    );
    if (marks.length === 0) return rows;
    const after = lines.findLast(({ role }) => role !== 'blank');
    return [...rows, { ...shortened(hidden, marks.join('\n'), 'grouping'), after }];
  };
  const lines = hidden.length > 0 ? [...item.lines, ...hidden].sort((a, b) => a.index - b.index) : item.lines;
  const gist = group.isFirst ? gistOf(example, vital) : lineOf(example, vital);
  const least = leastRows(group, gist, lines, brief);
  const forms: Block['forms'] = [
    whole(lines, 'routine'),
    lazyForm('full', 'may', () => inPlace(fullOf(example, vital), LINE_LENGTH.full, listed()), 'stack-frames'),
    lazyForm('core', wants.core, () => inPlace(coreOf(example, vital), LINE_LENGTH.core, brief)),
    {
      name: group.isFirst ? 'gist' : 'one line',
      tier: wants.least,
      rows: least ?? inPlace(item.lines, LINE_LENGTH.gist, brief),
    },
  ];
  const counts = { noun: item.kind, items: [example, ...same, ...alike].map((failure) => failure.item.head) };
  return { kind: item.kind, lines, heading, reason: wants.reason, forms, counts, gist: lineOf(example, []) };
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

/** What names it, what it says, and for an error its place. */
function lineOf({ item, main, place, name }: Failure, vital: readonly Line[]): RunLine[] {
  const wanted = [main ?? item.head, name ? item.head : place?.line, ...vital].map((line) => line?.index);
  return item.lines.filter(({ index }) => wanted.includes(index));
}

/** The gist stands together, with one mark for the rest. Undefined when the rest is too little for a mark. */
function leastRows(group: Group, gist: readonly RunLine[], lines: readonly Line[], marks: string[]): Row[] | undefined {
  const own = group.example.item.lines;
  const rest = own.filter((line) => !gist.includes(line));
  if (isSliver(rest)) return undefined;
  const range = `${own[0]?.number}-${own.at(-1)?.number}`;
  const restMark = mark(`${counted(rest.length, 'more line')} in ${range}`);
  const said = group.isFirst
    ? [...gist.map(({ text }) => clip(text, LINE_LENGTH.gist)), restMark].join('\n')
    : [...gist.map(({ text }) => clip(text.trim().replace(RULE, '$1$1$1'), LINE_LENGTH.line)), restMark].join(' ');
  const [first] = own as [RunLine];
  const ownFirst = [first, ...lines.filter((line) => line !== first)];
  return [shortened(ownFirst, [said, ...marks].join(group.isFirst ? '\n' : ' '), 'ranking')];
}

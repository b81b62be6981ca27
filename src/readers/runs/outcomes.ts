// A tool's own verdicts and totals, and its closing list of the tests that failed.
import { counted, mark } from '../../deliver/marks.js';
import { groupBy } from '../../group-by.js';
import type { Block, Row, Tier } from '../../model/block.js';
import { isSliver } from '../../select/sliver.js';
import { shortened, whole } from '../blocks.js';
import { clip, clipped } from '../clip.js';
import { templateOf } from '../odd.js';
import { ERROR_WORD, TROUBLE_WORD } from '../signals.js';
import { dissect } from './failure.js';
import type { Item } from './items.js';
import { countsByFile } from './others.js';
import type { Run } from './run.js';
import { firstNamed, readName } from './test-names.js';

/** The last outcomes are the verdict of the whole run. */
const LAST_OUTCOMES = 3;
const MAX_FAILING = { run: 30, log: 10 };
/** More lines than this of one template, such as a line for each package that passed, are not a summary. */
const MAX_ALIKE = 12;
const LINE_LENGTH = 300;
/** A failure's report holds its whole message, so the list keeps only the start. */
const LISTED_LENGTH = 120;

/** Neither `0 failed` nor a file named NotFoundError.js is a failure. */
function isFailing({ head }: Item): boolean {
  const said = head.body.replace(/\b0 \w+|\w+[:=]? ?0\b|\S+\.\w+\S*/g, '');
  return ERROR_WORD.test(said) || TROUBLE_WORD.test(said);
}

export function outcomeBlocks(outcomes: readonly Item[], run: Run): Block[] {
  const failing = outcomes.filter(isFailing);
  const most = MAX_FAILING[run.isLog ? 'log' : 'run'];
  const kept = new Set([...failing.slice(0, most / 2), ...failing.slice(-most / 2)]);
  const verdicts = new Set(outcomes.slice(-LAST_OUTCOMES));
  const keyOf = ({ head }: Item): string => templateOf(head.body.replace(/\S*\/\S*/g, ''));
  const alike = groupBy(outcomes, keyOf);
  return outcomes.map((item) => {
    const { head, lines } = item;
    const block = (tier: Tier, reason: string): Block => {
      const rows = lines.map((line) => clipped(line, LINE_LENGTH));
      return { kind: 'outcome', lines, reason, forms: [whole(rows, tier)] };
    };
    if (verdicts.has(item)) return block('must', "it is the tool's own verdict");
    if (kept.has(item) || run.vital.lines.has(head.index)) return block('needed', 'it says which part failed');
    if (isFailing(item)) return block('may', 'many other parts failed too');
    const isCommon = (alike.get(keyOf(item))?.length ?? 0) > MAX_ALIKE;
    if (isCommon && run.hasFailedTests && !run.isCut) return block('routine', 'many parts passed alike');
    return block(run.hasPassed && !isCommon ? 'should' : 'may', 'it is the verdict on one part');
  });
}

/** `entries` name tests that have a report of their own. */
export function listBlock(entries: readonly Item[], run: Run, heading?: Block): Block {
  const lines = entries.flatMap((entry) => entry.lines);
  // Each of several workers may list the same test.
  const distinct = [...groupBy(entries, ({ head }) => head.lane + head.text).values()].map(([first]) => first as Item);
  const vital = distinct.filter(({ head }) => run.vital.lines.has(head.index));
  const named = new Set(run.isCut ? distinct : [...firstNamed(distinct, ({ head }) => readName(head).name), ...vital]);
  const rest = entries.filter((entry) => !named.has(entry));
  const restLines = rest.flatMap((entry) => entry.lines);
  const rows = [...named].map((entry) => listedRow(entry, run));
  const count = [counted(rest.length, 'more failed test'), countsByFile(rest.map(dissect))].filter(Boolean).join(': ');
  const ending: readonly Row[] = isSliver(restLines) ? restLines : [shortened(restLines, mark(count), 'grouping')];
  return {
    kind: 'list of failed tests',
    lines,
    heading,
    reason: 'the first names always stay',
    forms: [
      whole(lines, 'routine'),
      { name: 'names', tier: 'needed', rows: [...rows, ...ending], mechanism: 'grouping' },
    ],
  };
}

function listedRow({ head, lines }: Item, run: Run): Row {
  const { message } = readName(head);
  const name = message ? head.text.slice(0, head.text.length - message.length) : head.text;
  const keepsMessage = message && (run.vital.lines.has(head.index) || !name.endsWith(' - '));
  const text = keepsMessage ? name + clip(message, LISTED_LENGTH) : name.replace(/ - $/, '');
  return text === head.text && lines.length === 1 ? head : shortened(lines, text, 'grouping');
}

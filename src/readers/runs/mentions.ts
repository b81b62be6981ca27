// A runner speaks of one failed test several times: as it runs, in a report, and in a closing list. This finds the
// one report for each, and gives it what the test printed before it was named.
import { groupBy } from '../../group-by.js';
import type { Item } from './items.js';
import { ownPart, readName } from './test-names.js';

export interface Mentions {
  /** The lane's items, with each failed test's lines gathered in one. */
  items: Item[];
  /** Those that only name a test whose report is elsewhere. */
  repeats: Set<Item>;
  /** The reports whose test is also in the runner's closing list. */
  listed: Set<Item>;
}

const isTest = ({ kind }: Item): boolean => kind === 'failed test';
const saidLines = ({ lines }: Item): number => lines.filter(({ role }) => role !== 'blank').length;

export function readMentions(parsed: readonly Item[]): Mentions {
  const items = withEarlierLines(parsed);
  const repeats = new Set<Item>();
  const listed = new Set<Item>();
  const tests = items.filter(isTest);
  for (const mentions of groupBy(tests, keyOf(tests)).values()) {
    // Two suites may each have a test of this name, so only a mention in another style can be a repeat.
    const [reports = [], ...others] = [...groupBy(mentions, styleOf).values()].sort(
      (a, b) => weightOf(b) - weightOf(a),
    );
    const repeated = others.filter((style) => style.length <= reports.length && style.every(saysLittle)).flat();
    for (const item of repeated) repeats.add(item);
    if (repeated.some(({ head }) => head.role === 'listed')) for (const report of reports) listed.add(report);
  }
  return { items, repeats, listed };
}

/** Some runners number a failure in both places, and spell its name differently in each. */
function keyOf(tests: readonly Item[]): (item: Item) => string {
  const numberOf = ({ head }: Item): string | undefined => /^\s*(\d+)\) /.exec(head.body)?.[1];
  const byNumber = groupBy(tests, numberOf);
  return (item) => {
    const [first, second, third] = byNumber.get(numberOf(item)) ?? [];
    const isPair = numberOf(item) && first && second && !third && saidLines(first) === 1;
    return isPair ? `#${numberOf(item)}` : ownPart(readName(item.head).name).toLowerCase();
  };
}

/** What stands around the name, such as `FAILED ` or `  ● `. */
function styleOf(item: Item): string {
  const { head } = item;
  // A name with its place is one test, so where it stands alone it is only a mention.
  if (saidLines(item) <= 2 && /:\d+:\d+$/.test(head.body)) return `${head.role} with its place`;
  const before = head.body.slice(0, Math.max(0, head.body.indexOf(readName(head).name)));
  return head.role + head.isKnown + before.replace(/\d+/g, '0').replace(/([^\s\w])\1+/g, '$1');
}

/** A closing list is never the report, unless nothing else says what went wrong. */
function weightOf([item]: readonly Item[]): number {
  const { head } = item as Item;
  const message = readName(head).message ? 0.5 : 0;
  return (head.role === 'listed' ? 1 : saidLines(item as Item)) + message;
}

/** A line or two beside the name, such as the start of the message, is no report. */
const saysLittle = (item: Item): boolean => item.head.role === 'listed' || saidLines(item) <= 2;

/** Some runners print what went wrong first: under a line that starts the test, or straight above its name. */
function withEarlierLines(items: readonly Item[]): Item[] {
  if (!items.some(isTest)) return [...items];
  const under = groupBy(
    items.filter(({ kind }) => kind === 'text' || kind === 'error' || kind === 'warning'),
    ({ heading }) => heading,
  );
  const started = new Map<string, Item[]>();
  const taken = new Set<Item>();
  const gathered = items.map((item, at): Item => {
    if (item.kind === 'heading') {
      const { name } = readName(item.head);
      started.set(name, [...(started.get(name) ?? []), item]);
    }
    if (!isTest(item) || item.head.role === 'listed') return item;
    const { name } = readName(item.head);
    const starts = started.get(name) ?? [];
    started.delete(name);
    const above = items[at - 1];
    const isNamedLast = starts.length === 0 && above?.kind === 'error' && saidLines(item) === 1 && saidLines(above) > 1;
    const earlier = isNamedLast
      ? [above]
      : starts.flatMap((start) => (under.has(start) ? [start, ...(under.get(start) ?? [])] : []));
    for (const part of earlier) taken.add(part);
    const lines = [...earlier.flatMap((part) => part.lines), ...item.lines].sort((a, b) => a.index - b.index);
    // The last test to start is not the heading of the results that follow it.
    const isUnderStart = item.heading && /^\W*(?:RUN|CONT|NAME)\b|started\.$/.test(item.heading.head.body);
    return { ...item, lines, heading: isUnderStart ? undefined : item.heading };
  });
  return gathered.filter((item) => !taken.has(item));
}

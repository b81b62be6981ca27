// The shorter forms of a record: some of its lines, and one mark that says what the others are.
import { diffArrays } from 'diff';
import { counted, mark } from '../../deliver/marks.js';
import type { Form, Tier } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { isSliver } from '../../select/sliver.js';
import { shortened } from '../blocks.js';
import type { NamedRecord } from './shapes.js';

/** Records that differ in more lines are not told by each other. This also keeps the comparison linear. */
const MAX_EDITS = 120;
const MAX_QUOTED_LACKS = 3;
const NAME_WORD = /(?<![A-Za-z\d])[A-Za-z][A-Za-z\d]+/g;
/** A UUID, or a hash. */
const GENERATED_ID = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b[\da-f]{32,}\b/g;
const KEY = /^[^:=]*[:=]?/;

export const keyOf = ({ body }: Line): string => KEY.exec(body)?.[0] ?? '';

/** A list's dash and a change's sign are part of the indentation. */
const depthOf = ({ body }: Line): number => body.search(/[^\s+~/-]|$/);

/** The line that each line is indented below. */
function parentsOf(lines: readonly Line[]): Map<Line, Line | undefined> {
  const parents = new Map<Line, Line | undefined>();
  const open: Line[] = [];
  for (const line of lines.filter(({ body }) => body !== '')) {
    const isItem = (other: Line): boolean => /^ *- \S+:/.test(other.body);
    // The first line of a list's item names it, as `- name: web` does, so it heads the item's other lines.
    const heads = (other: Line): boolean => depthOf(other) < depthOf(line) + Number(isItem(other) && !isItem(line));
    while (open.length > 0 && !heads(open.at(-1) as Line)) open.pop();
    parents.set(line, open.at(-1));
    open.push(line);
  }
  return parents;
}

function withAncestors(chosen: readonly Line[], lines: readonly Line[]): Line[] {
  const parents = chosen.length > 0 ? parentsOf(lines) : undefined;
  const chainOf = (line: Line | undefined): Line[] => (line ? [line, ...chainOf(parents?.get(line))] : []);
  return chosen.flatMap(chainOf);
}

function formOf(
  name: string,
  tier: Tier,
  record: NamedRecord,
  kept: readonly Line[],
  describe: (count: number) => string,
): Form | undefined {
  const shown = new Set([...record.nameLines, ...kept]);
  const others = record.lines.filter((line) => !shown.has(line) && line.body !== '');
  if (isSliver(others)) return undefined;
  const texts = record.lines.filter((line) => shown.has(line)).map(({ text }) => text);
  return {
    name,
    tier,
    rows: [shortened(record.lines, [...texts, mark(describe(others.length))].join('\n'), 'ranking')],
  };
}

export function nameForm(record: NamedRecord, odd: readonly Line[], tier: Tier): Form | undefined {
  const range = `${record.lines[0]?.number}-${record.lines.at(-1)?.number}`;
  return formOf(
    'name',
    tier,
    record,
    withAncestors(odd, record.lines),
    (count) => `${count} other lines of ${range} omitted`,
  );
}

/** The example's text as it would read with the record's name: `app: cart` for `app: order`. */
function renamer(example: NamedRecord, record: NamedRecord): (text: string) => string {
  const [from, to] = [example, record].map(({ name }) => name.split(/[^A-Za-z\d]+/)) as [string[], string[]];
  const words = new Map(from.length === to.length ? from.map((word, at) => [word, to[at]]) : []);
  return (text) => text.replace(NAME_WORD, (word) => words.get(word) ?? word);
}

export function differencesForm(record: NamedRecord, odd: readonly Line[], example: NamedRecord): Form | undefined {
  const compared = ({ lines }: NamedRecord): Line[] => lines.filter(({ body }) => body !== '' && body !== '---');
  const rename = renamer(example, record);
  const withoutIds = (text: string): string => text.replace(GENERATED_ID, '');
  const theirs = compared(example).map((line) => ({ line, text: withoutIds(rename(line.text)) }));
  const ours = compared(record).map((line) => ({ line, text: withoutIds(line.text) }));
  const changes = diffArrays(theirs, ours, {
    comparator: (a, b) => a.text === b.text,
    maxEditLength: MAX_EDITS,
  })?.map((change) => ({ ...change, lines: change.value.map(({ line }) => line) }));
  if (!changes) return undefined;

  const own = changes.flatMap(({ added, lines }) => (added ? lines : []));
  const lacks = changes.flatMap(({ removed, lines }, at) => {
    const inTheirPlace = new Set(changes[at + 1]?.added ? changes[at + 1]?.lines.map(keyOf) : []);
    return removed ? lines.filter((line) => !inTheirPlace.has(keyOf(line)) && !example.nameLines.includes(line)) : [];
  });
  const quoted = lacks.slice(0, MAX_QUOTED_LACKS).map(({ body }) => `\`${body.trim().replace(/ +/g, ' ')}\``);
  if (lacks.length > quoted.length) quoted.push(counted(lacks.length - quoted.length, 'more line'));
  const without = quoted.length > 0 ? `; it has no ${quoted.join(', ')}` : '';

  const describe = (count: number): string => `${count} lines as in ${example.name}, but for names and ids${without}`;
  return formOf('differences', 'should', record, withAncestors([...odd, ...own], record.lines), describe);
}

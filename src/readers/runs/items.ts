// Parses one lane of a run into items: a failure with all that explains it, a heading, a run of passes, loose text.
import { isNoise, RULE, type RunLine } from './roles.js';

export type ItemKind =
  'failed test' | 'error' | 'warning' | 'outcome' | 'report' | 'diff' | 'heading' | 'routine' | 'text';

export interface Item {
  kind: ItemKind;
  /** The line that opens it, or that names the failed test. */
  head: RunLine;
  lines: RunLine[];
  heading?: Item;
}

/** How many plain lines, with no indentation, may stand between two that clearly belong to one error. */
const MAX_LOOSE_LINES = 6;
/** Some compilers give the place on a line of its own, then the source, and the message last. */
const PLACE_ABOVE = /^File ".+", lines? \d.*:$|^\S+\.\w+:\d+:\d+:$/;
const TRACEBACK = /^[\s+|]*(?:Exception Group )?Traceback \(/;
/** Words by which one exception leads on to another. */
const CHAINED = /^\s*(?:During handling of the above|The above exception was|Caused by\b|goroutine \d+ \[|\[signal )/;
/** Source and carets that a runtime prints above an error's message, at most. */
const MAX_LEAD_LINES = 12;

/** In TAP, all that explains a result is a YAML document below it. What follows that is something else. */
const DOCUMENT = { start: '---', end: '...' };
/** TAP's comments directly above a result name the test and its suites, whatever words they have. */
const TAP_RESULT = /^(?:not )?ok \d/;

const indentOf = ({ body }: RunLine): number => body.search(/\S/);
const isFailure = (item?: Item): item is Item =>
  item?.kind === 'failed test' || item?.kind === 'error' || item?.kind === 'warning';

/** `isSameTool` says whether a line is of the tool that printed `head`. */
export function itemsOf(lines: readonly RunLine[], isSameTool: (head: RunLine, line: RunLine) => boolean): Item[] {
  const items: Item[] = [];
  let heading: Item | undefined;
  for (let at = 0; at < lines.length; ) {
    const head = lines[at] as RunLine;
    const kind = kindAt(lines, at);
    const end = endOf(kind, lines, at, isSameTool);
    const item: Item = { kind, head, lines: lines.slice(at, end), heading: kind === 'heading' ? undefined : heading };
    if (isFailure(item)) takeLead(item, items);
    if (isOfAnotherFile(item)) heading = item.heading = undefined;
    if (kind === 'heading') heading = item;
    if (kind === 'outcome') heading = item.heading = undefined;

    const last = items.at(-1);
    const joins = (kind === 'text' || kind === 'routine' || kind === 'report') && last?.kind === kind;
    if (joins) for (const line of item.lines) last.lines.push(line);
    else items.push(item);
    at = end;
  }
  return items;
}

/** A linker's error is not in the function that the compiler named last. */
function isOfAnotherFile({ kind, heading, lines }: Item): boolean {
  const file = /^(\S+\.\w+): [A-Z]/.exec(heading?.head.body ?? '')?.[1];
  return kind === 'error' && file !== undefined && !lines.some(({ body }) => body.includes(file));
}

function kindAt(lines: readonly RunLine[], at: number): ItemKind {
  const { role } = lines[at] as RunLine;
  if (role === 'listed') return 'failed test';
  if (role === 'hunk' || role === 'change') return 'diff';
  if (isNoise(role) || role === 'blank') return 'routine';
  if (role === 'other' && (isSuiteTitle(lines, at) || isTapTitle(lines, at))) return 'heading';
  if (role === 'failed test' || role === 'error' || role === 'warning') return role;
  if (role === 'outcome' || role === 'report' || role === 'heading') return role;
  return 'text';
}

function isTapTitle(lines: readonly RunLine[], at: number): boolean {
  const isComment = (line?: RunLine): boolean => line?.role === 'other' && line.body.startsWith('# ');
  let below = at;
  while (below < at + MAX_SUITE_DEPTH && isComment(lines[below])) below++;
  return below > at && TAP_RESULT.test(lines[below]?.body ?? '');
}

/** Suites inside each other, at most. */
const MAX_SUITE_DEPTH = 6;

/** A plain line with tests indented below it, perhaps under further titles, names their suite. */
function isSuiteTitle(lines: readonly RunLine[], at: number): boolean {
  for (let below = at + 1; below <= at + MAX_SUITE_DEPTH; below++) {
    const line = lines[below];
    if (!line || indentOf(line) <= indentOf(lines[below - 1] as RunLine)) return false;
    if (line.role !== 'other') return line.role === 'passed' || (line.role === 'failed test' && !line.isKnown);
  }
  return false;
}

function endOf(
  kind: ItemKind,
  lines: readonly RunLine[],
  at: number,
  isSameTool: (head: RunLine, line: RunLine) => boolean,
): number {
  const head = lines[at] as RunLine;
  let end = at + 1;
  if (head.role === 'listed') end = endOfListed(lines, at);
  else if (kind === 'routine') while (lines[end] && isNoise((lines[end] as RunLine).role)) end++;
  else if (kind === 'diff') while (lines[end]?.role === 'change') end++;
  else if (kind === 'failed test') end = endOfTest(lines, at, isSameTool);
  else if (kind === 'error' || kind === 'warning') end = endOfError(lines, at);
  while (lines[end]?.role === 'blank') end++;
  return end;
}

/** A message in a list of failed tests may go on, indented. */
function endOfListed(lines: readonly RunLine[], at: number): number {
  const depth = indentOf(lines[at] as RunLine);
  const goesOn = (line?: RunLine): boolean =>
    line !== undefined && line.role !== 'listed' && line.role !== 'outcome' && line.text.search(/\S|$/) > depth;
  let end = at + 1;
  while (goesOn(lines[end])) end++;
  return end;
}

/** A failed test's report runs up to the runner's next line about something else. */
function endOfTest(
  lines: readonly RunLine[],
  at: number,
  isSameTool: (head: RunLine, line: RunLine) => boolean,
): number {
  const head = lines[at] as RunLine;
  const hasDocument =
    lines[at + 1]?.body.trim() === DOCUMENT.start && indentOf(lines[at + 1] as RunLine) > indentOf(head);
  let inPrints = false;
  for (let end = at + 1; end < lines.length; end++) {
    const line = lines[end] as RunLine;
    const { role } = line;
    if (hasDocument && line.body.trim() === DOCUMENT.end && indentOf(line) === indentOf(lines[at + 1] as RunLine))
      return end + 1;
    inPrints ||= role === 'printed';
    const isInside = indentOf(line) > indentOf(head);
    const opensAnother = role === 'failed test' && (line.isKnown || !(head.isKnown || isInside));
    const isElsewhere = role === 'outcome' || role === 'report' || role === 'heading' || role === 'listed';
    const isNextLine = role === 'passed' ? line.isKnown || !head.isKnown : role === 'routine' && !isInside;
    // A runner that no rule knows parts its tests by a rule, or goes back to the margin for the next suite.
    const isParting = (RULE.test(line.body) && end > at + 1) || (role === 'other' && isSuiteTitle(lines, end));
    if (isParting && !head.isKnown) return end;
    // What a test printed may look like any tool's output.
    if ((opensAnother || isElsewhere || isNextLine) && (!inPrints || isSameTool(head, line))) return end;
  }
  return lines.length;
}

/** An error holds the frames, quotes, details and indented lines below it. */
function endOfError(lines: readonly RunLine[], at: number): number {
  const head = lines[at] as RunLine;
  let awaitsException = TRACEBACK.test(head.body);
  let end = at + 1;
  for (let next = end; next < lines.length && next - end <= MAX_LOOSE_LINES; next++) {
    const line = lines[next] as RunLine;
    const { role, body } = line;
    if (role === 'blank') continue;
    if (PLACE_ABOVE.test(body)) break;
    const follows = next === end;
    const isChained = CHAINED.test(body) || (TRACEBACK.test(body) && CHAINED.test((lines[end - 1] as RunLine).body));
    const isException = awaitsException && follows && role !== 'frame';
    const isIndented = indentOf(line) > indentOf(head) && !line.isKnown;
    const explains = role === 'frame' || role === 'quote' || role === 'detail';
    const isNested = isIndented && (role === 'other' || (follows && (role === 'error' || role === 'warning')));
    const isIntroduced = follows && role === 'other' && isTitled(lines, at, next);
    if (isChained || isException || explains || isNested || isIntroduced) end = next + 1;
    else if (role !== 'other') break;
    if (isException) awaitsException = false;
    if (isChained) awaitsException = !/^\s*(?:Caused|goroutine|\[)/.test(body) && TRACEBACK.test(body);
  }
  return end;
}

/** A plain line belongs to an error when a colon leads up to it, from the first line or from the one above. */
function isTitled(lines: readonly RunLine[], first: number, at: number): boolean {
  if (lines[at - 1]?.body.endsWith(':')) return true;
  return at - first <= MAX_LOOSE_LINES && (lines[first] as RunLine).body.endsWith(':');
}

/** Moves what stands above a failure's first line, and belongs to it, from the item before. */
function takeLead(item: Item, items: Item[]): void {
  const before = items.at(-1);
  if (!before || (before.kind !== 'text' && !isFailure(before))) return;
  const count = leadLength(item, before);
  if (count === 0) return;
  item.lines.unshift(...before.lines.splice(-count));
  if (before.lines.length === 0) items.pop();
}

function leadLength(item: Item, before: Item): number {
  // A compiler says how it got to a template's error before it gives the error.
  if (before.kind === 'text' && item.kind === 'error' && before.lines.every(({ isKnown }) => isKnown))
    return before.lines.length;
  const above = before.lines.slice(-MAX_LEAD_LINES).filter((line) => line !== before.head || before.kind === 'text');
  const last = above.findLastIndex(({ role }) => role !== 'blank');
  const { body = '' } = above[last] ?? {};
  if (RULE.test(body)) return above.length - last;
  const place = before.kind === 'text' ? above.findLastIndex((line) => PLACE_ABOVE.test(line.body)) : -1;
  if (place >= 0) return above.length - place;
  // After a compiler's error, the carets are that error's own.
  const isOwnCaret = before.kind !== 'text' && !before.lines.some(({ frame }) => frame);
  if (item.kind !== 'error' || isOwnCaret || !/^\s*\^+$/.test(body)) return 0;
  let first = Math.max(0, last - 1);
  while (above[first - 1]?.role === 'quote' || /^\S+:\d+$/.test(above[first - 1]?.body ?? '')) first--;
  return above.length - first;
}

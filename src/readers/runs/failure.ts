// Takes one failure or warning apart: its name, its message, the values compared, its place and its frames.
import type { Line } from '../../model/line.js';
import { anyOf, FAILURE, LOCATION } from '../signals.js';
import { type Frame, keyFrames, LIBRARY_PATH } from './frames.js';
import type { Item } from './items.js';
import type { RunLine } from './roles.js';
import { readName } from './test-names.js';

export interface Failure {
  item: Item;
  /** The failed test's name. */
  name?: string;
  /** What the line that names the test says went wrong. */
  headline?: string;
  /** The lines that say what went wrong. They include the first line of an error, but not a test's name. */
  message: RunLine[];
  /** The one of them that says most. */
  main?: RunLine;
  /** What the test itself printed. */
  prints: RunLine[];
  traces: Frame[][];
  /** Where it went wrong, as `src/cart.py:12`, and the line that says so. */
  place?: { text: string; file: string; line: Line };
  inDependency: boolean;
}

/** A line that gives a value which was compared. */
export const VALUE = anyOf(
  /^[\s|#E]*(?:[Ee]xpected|[Rr]eceived|[Aa]ctual|[Gg]ot|[Ww]ant|left|right|Which is|But was)(?: \w+)? *:/,
  /^[\s|#E]*\w+ (?:example|test case): /,
  /^E +assert |\bAssertion\w*(?:Error|Failed)|\bgot\b.*\bwant\b|(?:\bexpected|^\W*Expected)\b.*\b(?:but|got|found|to (?:be|equal))\b/,
);
/** A line that differs, in the comparison of two values. */
export const CHANGED = /^(?:E |#)?\s*[-+?](?![-+]{2}| +(?:where|and) )/;
/** Lines that only give a report its shape. */
const FURNITURE = /^\W*$|^E$|^[\s+|]*(?:Traceback \(|stack(?: ?(?:back)?trace)?:|Stack:|Message:)/i;
/** `test/cart.js:15`, `# (in test file a.bats, line 9)`. */
const ONLY_A_PLACE = /^\W*(?:\S+:\d+\S*|\(.*, line \d+\))$/;
/** A first line that only names a place, and leaves the message to the next. */
const TITLE = /━{3}$|^In \S+ line \d+:$|panicked at \S+:$|^(?:ERROR|WARNING) in \S+(?: \S+)?$/;
/** A linter's `12:5`, under a heading that names the file. */
export const POSITION = /^\s*\d+:\d+(?=\s)/;

export function dissect(item: Item): Failure {
  const { head, lines, kind } = item;
  const named = kind === 'failed test' ? readName(head) : undefined;
  const printsAt = lines.findIndex(({ role }) => role === 'printed');
  const report = printsAt < 0 ? lines : lines.slice(0, printsAt);
  const message = report.filter((line) => isMessage(line) && !(named && line === head));
  const traces = tracesOf(report);
  const place = placeOf(item, message, traces);
  const inDependency = traces.length === 0 && LIBRARY_PATH.test(place?.line.body.slice(0, 300) ?? '');
  const prints = printsAt < 0 ? [] : lines.slice(printsAt).filter(({ role }) => role !== 'blank');
  const main = mainOf(item, message, traces);
  return { item, name: named?.name, headline: named?.message, message, main, prints, traces, place, inDependency };
}

function isMessage({ role, body }: RunLine): boolean {
  const isSaid = role !== 'frame' && role !== 'quote' && role !== 'routine' && role !== 'heading';
  return isSaid && (!FURNITURE.test(body) || /^\s*[[\]{}()]+,?$/.test(body));
}

function mainOf({ kind, head }: Item, message: readonly RunLine[], traces: readonly Frame[][]): RunLine | undefined {
  if (kind !== 'failed test' && message.includes(head))
    return (TITLE.test(head.body) && message[message.indexOf(head) + 1]) || head;
  const errors = message.filter(({ body }) => FAILURE.test(body) || VALUE.test(body) || body.startsWith('E '));
  const exceptions = errors.filter(({ body }) => /^[\s|E]*[\w.]+(?:Error|Exception)\b/.test(body));
  // In a chain of exceptions, Python prints the one that ended the run last.
  if (traces[0]?.[0]?.growsDown && traces.length > 1) return exceptions.at(-1) ?? errors[0] ?? message.at(-1);
  return errors[0] ?? message.find(({ body }) => !ONLY_A_PLACE.test(body)) ?? message[0];
}

/** A line of prose between two frames, such as `Caused by`, starts another trace. */
function tracesOf(lines: readonly RunLine[]): Frame[][] {
  const traces: Frame[][] = [];
  let isBroken = true;
  for (const { frame, role, index, body } of lines) {
    if (frame?.lines[0]?.index === index) {
      if (isBroken) traces.push([]);
      traces.at(-1)?.push(frame);
      isBroken = false;
    }
    const isBetweenFrames =
      frame || role === 'blank' || role === 'quote' || role === 'routine' || /^E |^\s+\S+\/\d/.test(body);
    isBroken ||= !isBetweenFrames;
  }
  return traces;
}

function placeOf(
  { head, heading, lines }: Item,
  message: readonly RunLine[],
  traces: readonly Frame[][],
): Failure['place'] {
  const position = POSITION.exec(head.body)?.[0].trim();
  if (position && heading) return { text: `${heading.head.body}:${position}`, file: heading.head.body, line: head };

  const thrown = traces[0]?.[0]?.growsDown ? traces.at(-1) : traces[0];
  const located = keyFrames(thrown ?? []).map((frame) => frame.located);
  for (const line of [...located.slice(0, 1), ...message, ...lines.filter(({ frame }) => !frame?.inLibrary)]) {
    const [text, file] = LOCATION.exec(line.body) ?? [];
    if (text && file) return { text: text.replace(/"?,? line /, ':'), file, line };
  }
  return undefined;
}

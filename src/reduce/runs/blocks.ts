// A block is one failure or warning with the lines that explain it. Blocks that say the same are shown once.

import { mark, others } from '../../deliver/marks.js';
import { groupBy } from '../../group-by.js';
import { decodes, type Line, omit, rewrite, shownSize } from '../lines.js';
import { DURATION, LOCATION, withoutNumbers } from '../signals.js';

export interface Block {
  head: Line;
  heading: Line | undefined;
  /** The lines that explain the head: those after it, and details that a tool prints before it names the test. */
  rest: Line[];
  /** Plain lines between `rest` and the next block, such as a suggested fix. They may belong to neither. */
  tail: Line[];
  /** Later blocks that say the same. */
  twins: Block[];
  isTwin: boolean;
  /** The tool's own summary names this test. */
  isSummarised: boolean;
}

/** How far a plain message reaches past the last line that clearly belongs to it. */
const MAX_LOOSE_LINES = 6;
const FEW_TWINS = 4;
const MIN_SAVED_SIZE = 80;
const MAX_NAMES_SIZE = 2400;
const MAX_WARNING_NAMES_SIZE = 240;

const indentOf = (line?: Line): number => line?.body.search(/\S/) ?? 0;

const isWrappedQuote = (line?: Line): boolean => line?.role === 'quote' && line.text.length === 79;

export function findBlocks(lane: readonly Line[]): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let heading: Line | undefined;
  let loose: Line[] = [];
  let early: Line[] = [];
  for (const line of lane) {
    const inTest = open?.head.role === 'failed-test';
    if (inTest && line.role === 'failure') line.role = 'detail';
    const { role } = line;
    if (role === 'failed-test' || role === 'failure' || (role === 'warning' && !inTest)) {
      if (open) open.tail = loose;
      open = {
        head: line,
        heading,
        rest: role === 'failed-test' ? early : [],
        tail: [],
        twins: [],
        isTwin: false,
        isSummarised: false,
      };
      if (heading) line.needs = [heading];
      blocks.push(open);
      loose = [];
      early = [];
    } else if (role === 'routine' && inTest && indentOf(line) > indentOf(open?.head)) {
      // Boilerplate inside a failure's report does not end it.
    } else if (role === 'outcome' || role === 'heading' || role === 'routine') {
      open = undefined;
      early = [];
      heading = role === 'heading' ? line : role === 'outcome' ? undefined : heading;
    } else if (open) {
      // TeX wraps what it quotes at 79 columns.
      if (role === 'other' && open.rest.at(-1)?.number === line.number - 1 && isWrappedQuote(open.rest.at(-1)))
        line.role = 'quote';
      loose.push(line);
      if (inTest || role === 'detail' || line.role === 'quote' || /^\s/.test(line.body))
        open.rest.push(...loose.splice(0));
      else if (loose.length > MAX_LOOSE_LINES) open = undefined;
    } else if (role === 'detail') early.push(line);
  }
  return blocks;
}

/** What varies between two reports of one error: addresses, thread ids, and the time at which it was logged. */
const NOISE =
  /\b(?:at|by) 0x[\da-f]+| \+0x[\da-f]+$|^goroutine \d+| \(\d+\)(?= panicked)|^\[ERROR\]|^[\d\s:.,/TZ+[\]-]{12,}/gi;

const withoutNoise = (text: string): string => text.replace(NOISE, '').trim();

const POSITION = /^\s*\d+:\d+(?=\s)/;
const locationIn = (line: Line): string | undefined => LOCATION.exec(line.body)?.[0];

/** Keys under which a block counts as said. A diagnostic is its message; a test's failure is also its place. */
function keysOf({ head, rest }: Block): string[] {
  const details = rest.filter((line) => line.role === 'detail');
  // What a body does not hold cannot be compared.
  if ([head, ...details].some((line) => line.text.length > line.body.length + 200))
    return [[head, ...details].map(({ text }) => text).join('\n')];
  if (head.role !== 'failed-test') {
    const said = [
      head,
      ...rest.filter((line) => line.role === 'detail' || (line.role === 'other' && /^\s/.test(line.body))),
    ];
    // A trace's frames are part of what it says; the place of a plain message is not.
    const place = [head, ...rest.slice(0, 1)].map(locationIn).find(Boolean) ?? '';
    const message = said
      .map(({ body }) =>
        withoutNoise(
          body
            .replace(place, '')
            .replace(POSITION, '')
            .replace(/^[\s|]*[~^][~^-]*|━+$/g, '')
            .replace(/\s+/g, ' '),
        ),
      )
      .join('\n');
    return [head.role === 'warning' ? withoutNumbers(message) : message];
  }
  // What a test printed is set apart by a rule, and is no part of its error.
  const end = rest.findIndex(({ body }) => /^-{3,} \w/.test(body));
  const own = end < 0 ? rest : rest.slice(0, end);
  const said = own.filter(
    (line) => line.role === 'other' || (line.role === 'detail' && (!locationIn(line) || /: \S+ \S+ /.test(line.body))),
  );
  const message = said.map(({ body }) => withoutNoise(body)).join('\n');
  if (!message) return [];
  const places = details.flatMap((line) => locationIn(line) ?? []);
  return [
    `${message}\n${head.body.replace(DURATION, '')}`,
    ...(places.length > 0 ? [`${message}\nfirst ${places[0]}`, `${message}\nlast ${places.at(-1)}`] : []),
  ];
}

/** Leaves out each block that repeats an earlier one, and names it beside that one. */
export function groupBlocks(blocks: readonly Block[], maxNamesSize: number, mayBeMore: boolean): void {
  const firstByKey = new Map<string, Block>();
  for (const block of blocks.filter(({ head }) => head.role !== 'routine')) {
    const keys = keysOf(block);
    const first = keys.map((key) => firstByKey.get(key)).find(Boolean);
    if (first) first.twins.push(block);
    else for (const key of keys) firstByKey.set(key, block);
  }
  for (const block of blocks) {
    if (block.twins.length === 0) continue;
    const note = twinsMark(block, maxNamesSize, mayBeMore);
    const hidden = block.twins.flatMap(({ head, rest, tail }) => [
      head,
      ...rest,
      ...(tail.length === block.tail.length ? tail : tail.filter(({ role }) => role === 'blank')),
    ]);
    if (shownSize(hidden) < note.length + MIN_SAVED_SIZE) continue;
    const named =
      [block.head, ...block.rest.slice(0, Number(block.head.role !== 'failed-test'))].find(locationIn) ?? block.head;
    rewrite(named, `${named.text}\n${note}`, 'grouping');
    if (named !== block.head) block.head.needs = [...(block.head.needs ?? []), named];
    for (const twin of block.twins) twin.isTwin = true;
    // The first block and the mark now speak for these lines, unless a test's name is only in its own.
    for (const line of hidden) {
      if (!line.pinned || !decodes(line) || (line.role === 'failed-test' && block.twins.length > FEW_TWINS)) continue;
      line.pinned = false;
      block.head.pinned = true;
    }
    for (const line of hidden) omit(line, 'grouping');
  }
}

/** A block's lane, and its test's name or its location. */
function nameOf({ head, heading, rest }: Block, first: Block): string {
  const lane = head.lane === first.head.lane ? '' : head.lane.replace(/[\s:|]+$/, '').replaceAll('\t', ' / ');
  if (head.role === 'failed-test') {
    const sameTest = head.body.replace(DURATION, '') === first.head.body.replace(DURATION, '');
    return `${lane} ${sameTest ? '' : head.body.replace(/^[\s_=●✖✘×-]+|^\[ERROR\] | -- Time elapsed.*|[\s_=─-]+$/g, '')}`.trim();
  }
  const position = POSITION.exec(head.body)?.[0].trim();
  const location = position ? `${heading?.body ?? ''}:${position}` : [head, ...rest].map(locationIn).find(Boolean);
  return `${lane} ${location ?? ''}`.trim();
}

/** Many names are not said again when the tool's summary has them. */
const isNamed = (twin: Block, first: Block): boolean => !twin.isSummarised || first.twins.length <= FEW_TWINS;

function twinsMark(block: Block, maxNamesSize: number, mayBeMore: boolean): string {
  const names = new Set(block.twins.filter((twin) => isNamed(twin, block)).map((twin) => nameOf(twin, block)));
  for (const said of ['', nameOf(block, block)]) names.delete(said);
  const isWarning = block.head.role === 'warning';
  let room = isWarning ? MAX_WARNING_NAMES_SIZE : block.head.role === 'failed-test' ? maxNamesSize : MAX_NAMES_SIZE;
  let unlisted = names.size;
  const listed: string[] = [];
  // Each file is said once: "a.ts:3:1 :9:4, b.ts:2:1".
  const fileOf = (name: string): string => name.replace(/(?::\d+){1,2}$|\(\d+,\d+\)$|:\[\d+,\d+\]$/, '');
  for (const [file, members] of groupBy(names, fileOf)) {
    const isOwnFile = listed.length === 0 && file !== members[0] && file === fileOf(nameOf(block, block));
    const entries = members.map((name, at) => (at > 0 || isOwnFile ? name.slice(file.length) : name));
    const fitting = entries.filter((entry) => {
      room -= entry.length + 1;
      return room >= 0;
    });
    if (fitting.length > 0) listed.push(fitting.join(' '));
    unlisted -= fitting.length;
  }
  if (listed.length > 0) listed.push(...others(unlisted, mayBeMore));
  // A tool that prints its errors twice has not made more of them.
  const count = block.head.role !== 'failed-test' && names.size > 0 ? names.size : block.twins.length;
  const what = isWarning ? 'similar warning' : block.head.role === 'failed-test' ? 'same error' : 'same message';
  return mark(`${what} ×${count}${mayBeMore ? '+' : ''} more${listed.length > 0 ? `: ${listed.join(', ')}` : ''}`);
}

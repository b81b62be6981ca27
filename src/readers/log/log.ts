// Logs: each kind of error and the entries unlike the rest, then the end, then one entry of each other template.
import { mark } from '../../deliver/marks.js';
import { groupBy } from '../../group-by.js';
import { type Block, EVERY_FOLD, type Row } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { sizeOf } from '../../select/forms.js';
import { CI_PREFIX, peelLanes } from '../../unwrap/lanes.js';
import { whole } from '../blocks.js';
import { clipped } from '../clip.js';
import { type ItemKind, itemBlock, Picks, type Verdict } from '../items.js';
import { isRare, type Odd, survey, templateOf } from '../odd.js';
import type { Context, Finder, Reader } from '../reader.js';
import { findFrames, idleFrames, keyFrames } from '../runs/frames.js';
import { FAILURE } from '../signals.js';
import { entriesOf, isLogText, type Level, levelOf } from './entries.js';

/** So many kinds of error are shown whatever the budget, and so many of warning may stretch it. */
const SURE_ERRORS = 10;
const WARNINGS_PAST_BUDGET = 5;
const ENDS = { first: 2, last: 12 };
const LINE_LENGTH = { trouble: 1000, other: 400 };
/** An entry of more lines than this has a shorter form. */
const LONG_ENTRY = { lines: 24, first: 6, last: 4 };
/** So many entries unlike the rest come before further kinds of error. */
const ODD_BEFORE_ERRORS = 8;
/** An error that comes no more often than this is shown each time. */
const FEW_ERRORS = 5;
/** The share of entries that are the first of their template. */
const STORY_SHARE = 0.4;
const MIN_COUNTED = 6;
const MIN_SIZE_TO_COUNT = 6400;

const MIN_ENTRIES = 3;
/** The share of the lines at the margin that must start an entry. */
const LOG_SHARE = 0.6;

/** The places of the entries that share a template and a level. */
type Group = [number, ...number[]];

export const logReader: Reader = {
  type: 'log',
  wrapping: 'terminal and lanes',
  folds: EVERY_FOLD,
  read(lines, context) {
    const entries = entriesOf(lines);
    const gists = entries.map(gistOf);
    const levels = gists.map(levelOf);
    const { odd, templates } = survey(gists);
    const groups = [...groupBy(entries.keys(), (at) => `${levels[at]}${templates[at]}`).values()] as Group[];
    const picks = pickEntries(groups, gists, levels, odd);

    // A short log is shown whole, and of a skimmed one most entries were never counted.
    const isCounted = sizeOf(lines) >= MIN_SIZE_TO_COUNT && !context.skimmed;
    const counted = groups.filter((group) => isCounted && group.length >= MIN_COUNTED);
    const notes = new Map(counted.map((group) => [group[0], countOf(group, entries)]));
    const kind = context.skimmed ? {} : { noun: 'message' };
    const blocks = [...picks.verdicts].map(([at, verdict]) =>
      entryBlock(entries[at] as Line[], verdict, levels[at] as Level, kind, notes.get(at)),
    );
    // As one block, the repeats are shown only where the whole log fits.
    const repeats = entries.filter((_, at) => !picks.verdicts.has(at)).map((entry) => ({ lines: entry }));
    if (repeats.length > 0) blocks.push(itemBlock(repeats, { tier: 'may', reason: 'they repeat a template' }, kind));
    return { blocks, budget: isAskedFor(context) ? 'answer' : 'log' };
  },
};

function pickEntries(
  groups: readonly Group[],
  gists: readonly string[],
  levels: readonly Level[],
  odd: readonly Odd[],
): Picks {
  const oddities = odd.filter(({ nth }) => nth === 0);
  const examples = [...new Set([...groups.map(([first]) => first), ...oddities.map(({ at }) => at)])];
  const errors = examples.filter((at) => levels[at] === 'error');
  const warnings = examples.filter((at) => levels[at] === 'warning');

  const picks = new Picks(levels.length);
  for (const at of errors.slice(0, SURE_ERRORS)) picks.add(at, 'needed', 'it is one of the first kinds of error');
  picks.ends(0, 1, 'should').odd(oddities.filter(isRare).slice(0, ODD_BEFORE_ERRORS));
  for (const at of errors.toReversed()) picks.add(at, 'should', 'it is another kind of error');
  for (const at of firstWordings(gists, levels)) picks.add(at, 'should', 'it is an error in other words');
  for (const at of warnings.slice(0, WARNINGS_PAST_BUDGET)) picks.add(at, 'should', 'it is a kind of warning');
  for (const at of warnings) picks.add(at, 'may', 'it is another kind of warning');
  // Where few entries repeat, the log tells a story, and gaps would join one request's start to another's end.
  const isStory = groups.length > levels.length * STORY_SHARE;
  picks.ends(ENDS.first, isStory ? levels.length : ENDS.last, 'may');
  for (const [first] of groups.toSorted((a, b) => a.length - b.length))
    picks.add(first, 'may', 'it is the first of its template');
  for (const { at, reason } of oddities) picks.add(at, 'may', reason);
  for (const group of groups.filter(([first, ...others]) => levels[first] === 'error' && others.length < FEW_ERRORS))
    for (const at of group) picks.add(at, 'may', 'it is one of a few such errors');
  return picks;
}

/** A template masks names, but in an error the name may be the cause. */
function firstWordings(gists: readonly string[], levels: readonly Level[]): number[] {
  const firsts = new Map<string, number>();
  for (let at = 0; at < gists.length && firsts.size < SURE_ERRORS; at++) {
    const wording = levels[at] === 'error' ? templateOf(gists[at] as string) : undefined;
    if (wording !== undefined && !firsts.has(wording)) firsts.set(wording, at);
  }
  return [...firsts.values()];
}

/** The agent chose these lines with a pattern or a range, or a tool gave them as its reply. */
const isAskedFor = ({ parts, call }: Context): boolean => call.kind === 'other' || parts.some(({ picked }) => picked);

/** Where two messages are the same, the last line at the margin tells them apart, as in Python's traces. */
function gistOf(entry: readonly Line[]): string {
  const [first] = entry as [Line];
  const cause = entry.findLast(({ body }) => /^\S/.test(body)) ?? first;
  return cause === first ? first.lane + first.body : `${first.lane}${first.body} ${cause.body}`;
}

/** The note below the first entry of a template. */
function countOf(group: Group, entries: readonly (readonly Line[])[]): Row {
  const last = entries[group.at(-1) as number]?.[0]?.number;
  const text = mark(`${group.length} like this in all, the last at line ${last}`);
  return { lines: [], after: entries[group[0]]?.at(-1), text, mechanism: 'ranking', lossy: false };
}

function entryBlock(
  lines: readonly Line[],
  { tier, reason }: Verdict,
  level: Level,
  kind: ItemKind,
  note?: Row,
): Block {
  const notes = note ? [note] : [];
  const block = itemBlock([{ lines, rows: [...lines, ...notes] }], { tier, reason }, kind);
  const core = coreOf(lines);
  const rows = core.map((line) => clipped(line, level === 'other' ? LINE_LENGTH.other : LINE_LENGTH.trouble));
  if (rows.length === lines.length && rows.every((row, at) => row === lines[at])) return block;
  return { ...block, forms: [whole([...lines, ...notes], 'may'), { name: 'core', tier, rows: [...rows, ...notes] }] };
}

/** A long entry without the library's frames. If it is still long: its ends, its causes and the project's frames. */
function coreOf(lines: readonly Line[]): readonly Line[] {
  if (lines.length <= LONG_ENTRY.lines) return lines;
  const frames = findFrames(lines);
  const idle = new Set(idleFrames(frames).flatMap((frame) => frame.lines));
  const telling = lines.filter((line) => !idle.has(line));
  if (telling.length <= LONG_ENTRY.lines) return telling;
  const key = new Set([
    ...telling.slice(0, LONG_ENTRY.first),
    ...telling.slice(-LONG_ENTRY.last),
    ...telling.filter(({ body }) => FAILURE.test(body)).slice(-LONG_ENTRY.last),
    ...keyFrames(frames).flatMap((frame) => frame.key),
  ]);
  return lines.filter((line) => key.has(line));
}

/** From the first entry to the last, where most lines at the margin start one. */
export const logFinder: Finder = {
  reader: logReader,
  find(lines, { parts, call }) {
    const isPlanned = parts.some(({ output }) => output === 'log');
    // Between its log lines, a script that worked may have printed its answer.
    if (!isPlanned && !call.exit && parts.some(({ rule }) => rule?.output === 'answer')) return [];
    if (lines.some(({ body }) => CI_PREFIX.test(body))) return [];
    const texts = peelLanes(lines, false).map(({ body }) => body);
    const starts = [...texts.keys()].filter((at) => isLogText(texts[at] as string));
    const atMargin = texts.filter((text) => /^\S/.test(text)).length;
    if (starts.length < MIN_ENTRIES || starts.length <= atMargin * LOG_SHARE) return [];
    if (parts.every(({ output }) => output === 'log')) return [lines];
    let end = (starts.at(-1) as number) + 1;
    while (/^\s/.test(texts[end] ?? '')) end++;
    return [lines.slice(starts[0], end)];
  },
};

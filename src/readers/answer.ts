// A program's own answer, and any text that no other reader claims. It may be source or prose, so it is kept, except
// for long runs of lines that repeat a template or a layout, and for very long lines of data.
import { groupBy } from '../group-by.js';
import type { Block, Form, Row, Tier } from '../model/block.js';
import type { Line } from '../model/line.js';
import { runsOf } from '../runs-of.js';
import { sizeOf } from '../select/forms.js';
import { plainBlock, shortened, whole } from './blocks.js';
import { clip } from './clip.js';
import { itemBlocks, Picks } from './items.js';
import { stringShortener } from './json/strings.js';
import { isJson, STRING } from './json/tree.js';
import { type Odd, survey } from './odd.js';
import type { Context, Reader } from './reader.js';
import { ERROR_WORD, FAILURE } from './signals.js';
import { stanzaStarts } from './stanzas.js';

/** No setting makes a budget so small that a shorter answer is worth comparing line by line. */
const MIN_SIZE_TO_SURVEY = 2000;
/** Source repeats a line such as `return None` too, but not this often, and not for this many lines on end. */
const MIN_REPEATS = 8;
const MIN_RUN = 8;
const MIN_ROWS = 30;
const PADDED_CELL = /^ *\S+(?: \S+)* {2,}(?=\S)/;
const SEPARATOR = /(?<=\S)[\t|]|[,;](?=\S)/g;
const ENDS = { first: 10, last: 15 };
/** So many evenly spaced lines show how the numbers moved between the ends. */
const SPACED_LINES = 8;
const SURE_ERRORS = 12;
const LONG_LINE = 2000;
const CLIPPED_LENGTHS: readonly [number, Tier][] = [
  [8000, 'may'],
  [4000, 'may'],
  [2000, 'may'],
  [1000, 'should'],
  [400, 'should'],
];
const JSON_ENTRY = new RegExp(`^(\\s*"[\\w-]+": ?)(${STRING})(,?)$`);
/** In prose, about every sixth character is a space, and few are brackets or quotes. */
const PROSE = { minSpaces: 0.1, maxPunctuation: 0.03 };

export const answerReader: Reader = {
  type: 'answer',
  wrapping: 'terminal',
  folds: ['repeats', 'distant repeats'],
  read(lines, context) {
    // What a tool that rclm does not know replies may be instructions or a report, which have no routine middle.
    const isUnknownReply = context.call.kind === 'other' && !context.parts.some(({ rule }) => rule);
    return { blocks: isUnknownReply ? [] : answerBlocks(lines, context), budget: 'answer' };
  },
};

export function answerBlocks(lines: readonly Line[], context: Context): Block[] {
  if (sizeOf(lines) < MIN_SIZE_TO_SURVEY) return [];
  const long = new Set(lines.filter(({ text }) => text.length > LONG_LINE && !isProse(text)));
  const longBlocks = [...long].map((line) => longLineBlock(line, context));
  const others = lines.filter((line) => !long.has(line));

  const { odd, templates } = survey(others.map(({ body }) => body));
  const counts = new Map<number, number>();
  for (const template of templates) counts.set(template, (counts.get(template) ?? 0) + 1);
  // Of a skimmed output most is gone already, so nothing is kept for being whole.
  const rows = new Set(rowsAmong(others));
  const repeats = (at: number): boolean =>
    context.skimmed || rows.has(at) || (counts.get(templates[at] as number) as number) >= MIN_REPEATS;
  const places = runsOf([...others.keys()], repeats)
    .filter((run) => run.length >= MIN_RUN)
    .flat();
  const repeated = new Set(places);
  const own = others.filter((_, at) => !repeated.has(at));
  const ownBlocks = own.length > 0 ? [plainBlock('text', own, 'must', 'it repeats no template')] : [];
  return [...ownBlocks, ...longBlocks, ...repeatedBlocks(others, places, templates, odd, (at) => rows.has(at))];
}

/** The places of lines that are rows of data: many in a row with a column at one offset, or with as many separators. */
function rowsAmong(lines: readonly Line[]): number[] {
  const layoutAt = (at: number): number | undefined => {
    const { body } = lines[at] as Line;
    // Where tabs part the cells, padding only aligns a number inside one.
    const column = /\S\t/.test(body) ? undefined : PADDED_CELL.exec(body)?.[0].length;
    const separators = body.match(SEPARATOR)?.length;
    return column ?? (separators && -separators);
  };
  return runsOf([...lines.keys()], layoutAt)
    .filter((run) => run.length >= MIN_ROWS)
    .flat();
}

/** `places` are those of the lines that repeat a template. */
function repeatedBlocks(
  lines: readonly Line[],
  places: readonly number[],
  templates: Int32Array,
  odd: readonly Odd[],
  isRow: (at: number) => boolean,
): Block[] {
  const starts = stanzaStarts(lines);
  const stanzas = groupBy(places, (at) => starts[at]);
  const items = [...stanzas.values()].map((own) => ({ lines: own.map((at) => lines[at] as Line) }));
  const ranks = new Map([...stanzas.keys()].map((start, rank) => [start, rank]));
  const rankOf = (at: number): number => ranks.get(starts[at]) ?? -1;
  const firsts = [...new Map(places.toReversed().map((at) => [templates[at], at])).values()].sort((a, b) => a - b);
  const errors = firsts.filter((at) => [FAILURE, ERROR_WORD].some((word) => word.test((lines[at] as Line).body)));

  const picks = new Picks(items.length);
  for (const at of errors.slice(0, SURE_ERRORS)) picks.add(rankOf(at), 'needed', 'it speaks of an error');
  picks.ends(1, 1, 'should').odd(odd.map((one) => ({ ...one, at: rankOf(one.at) })));
  picks.ends(ENDS.first, ENDS.last, 'may');
  for (const at of firsts.filter((at) => !isRow(at))) picks.add(rankOf(at), 'may', 'it is the first of its template');
  for (let step = 1; step < SPACED_LINES; step++)
    picks.add(Math.floor((step * items.length) / SPACED_LINES), 'may', 'it shows how the values move');
  const noun = items.length === places.length ? 'similar line' : undefined;
  return itemBlocks(items, picks, { tier: 'may', reason: 'it repeats a template' }, { noun });
}

function isProse(text: string): boolean {
  const sample = text.slice(0, LONG_LINE);
  const shareOf = (pattern: RegExp): number => (sample.match(pattern)?.length ?? 0) / sample.length;
  const hasWords = shareOf(/[ \u3040-\u9fff]/g) >= PROSE.minSpaces;
  return hasWords && shareOf(/["{}[\]=\\]/g) <= PROSE.maxPunctuation && !JSON_ENTRY.test(text);
}

function longLineBlock(line: Line, context: Context): Block {
  const forms = CLIPPED_LENGTHS.map(([length, tier]): Form => {
    let rows: readonly Row[] | undefined;
    const write = (): Row => {
      const text = shortenLine(line.text, length, context);
      return text === line.text ? line : shortened([line], text, 'long-lines');
    };
    return {
      name: `${length} characters`,
      tier,
      mechanism: 'long-lines',
      get rows(): readonly Row[] {
        rows ??= [write()];
        return rows;
      },
    };
  });
  return { kind: 'long line', lines: [line], reason: 'it is data, not prose', forms: [whole([line], 'may'), ...forms] };
}

/** JSON that a host has cut no longer parses, but its strings can still be told, and one may hold a log. */
function shortenLine(text: string, length: number, context: Context): string {
  const [, key, value = '', comma] = JSON_ENTRY.exec(text) ?? [];
  if (!isJson(value)) return clip(text, length);
  return key + stringShortener({ log: length, prose: length }, context)(value) + comma;
}

// SQL results. A long set keeps its header, its first and last rows, the rows unlike the rest, and its true count.
import { counted, mark } from '../../deliver/marks.js';
import type { Block, Row } from '../../model/block.js';

import { programName } from '../../model/names.js';
import type { Part } from '../../model/part.js';
import { findFlag } from '../../plan/flags.js';
import { sizeOf } from '../../select/forms.js';
import { answerBlocks } from '../answer.js';
import { whole } from '../blocks.js';
import { type Item, type ItemKind, itemBlocks, Picks } from '../items.js';
import { findOdd } from '../odd.js';
import type { Context, Reader } from '../reader.js';
import { withoutPadding } from './cells.js';
import { ASKS_FOR_ROWS, maySample, mustStayWhole, SAMPLE } from './query.js';
import { findResultSets, plainCells, plainSet, type ResultSet } from './result-sets.js';

const SCHEMA_HEADER = /QUERY PLAN|\b(?:column_name|data_type|Nullable|select_type|opcode)\b|Field\W+Type/;
/** `\pset` or `.mode` can change the format. */
const CLIENT_COMMAND = /(?:^|\n)\s*[.\\]\w/;

export const sqlReader: Reader = {
  type: 'sql',
  wrapping: 'terminal',
  folds: ['repeats'],
  read(lines, context) {
    const { parts } = context;
    const words = parts.flatMap(({ argv, stdinText = '' }) => [...argv.slice(1), stdinText]);
    const typed = words.join('\n');
    const queries = words.flatMap((word) => word.split(';')).filter((statement) => ASKS_FOR_ROWS.test(statement));
    const isOneSet = queries.length === 1 && !CLIENT_COMMAND.test(typed) && !parts.some(({ unordered }) => unordered);
    const bordered = findResultSets(lines);
    const sets = bordered.length === 0 && isOneSet ? plainSet(lines, parts.some(printsHeader)) : bordered;
    const staysWhole = mustStayWhole(typed);
    if (sets.length === 0)
      return {
        blocks: staysWhole
          ? askedFor(
              lines.map((line) => ({ lines: [line] })),
              {},
            )
          : answerBlocks(lines, context),
        budget: 'answer',
      };

    const query = queries.length > 0 ? typed : undefined;
    const isSampled = (set: ResultSet): boolean =>
      !staysWhole && !set.isSample && !isSchema(set) && maySample(query, set.rows.length, sizeOf(set.rows.flat()));
    return { blocks: sets.flatMap((set) => readSet(set, isSampled(set), context)), budget: 'answer' };
  },
};

function askedFor(items: readonly Item[], kind: ItemKind): Block[] {
  return itemBlocks(items, new Picks(0), { tier: 'needed', reason: 'all of the result was asked for' }, kind);
}

/** In the vertical format there is no header, and each row names the columns. */
function isSchema({ header, rows: [first = []] }: ResultSet): boolean {
  return (header.length > 0 ? header : first).some(({ body }) => SCHEMA_HEADER.test(body));
}

/** The true count of a sample's rows, unless the client gives it or `head` has dropped some. */
function totalOf({ header, rows, countsRows, saysCount }: ResultSet, { parts }: Context): Row[] {
  if (!countsRows || saysCount || parts.some(({ cut }) => cut)) return [];
  const text = mark(`${counted(rows.length, 'row')} in all`);
  return [{ lines: [], before: header[0] ?? rows[0]?.[0], text, mechanism: 'row-sampling', lossy: false }];
}

function printsHeader({ argv, flags = [] }: Part): boolean {
  if (programName(argv[0] ?? '') === 'sqlite3') return argv.includes('-header') || argv.includes('--header');
  return !argv.includes('-noheader') && !findFlag(flags, ['-t', '-N', '--skip-column-names', '--tuples-only']);
}

function readSet(set: ResultSet, isSampled: boolean, context: Context): Block[] {
  const { cellsOf, rowsOf } = withoutPadding(set);
  const items = set.rows.map((lines): Item => ({ lines, rows: rowsOf(lines) }));
  const frame = [...set.header, ...(set.footer ?? [])];
  const total = isSampled ? totalOf(set, context) : [];
  const heading: Block = {
    kind: 'header',
    lines: frame,
    reason: 'it names the columns',
    forms: [whole([...total, ...rowsOf(frame)], 'must')],
  };
  const kind = { noun: set.countsRows ? 'row' : undefined, heading, mechanism: 'row-sampling' } as const;
  if (!isSampled) return [heading, ...askedFor(items, kind)];

  const records = set.rows.map((lines) => lines.flatMap((line) => cellsOf(line) ?? plainCells(line.body)));
  const picks = new Picks(items.length)
    .ends(1, 1, 'should')
    .odd(findOdd(records).slice(0, SAMPLE.odd))
    .ends(SAMPLE.first, SAMPLE.last, 'may');
  return [heading, ...itemBlocks(items, picks, { tier: 'routine', reason: 'it is like the rows of the sample' }, kind)];
}

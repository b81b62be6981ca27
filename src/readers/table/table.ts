// Aligned tables: no padding, a column that never changes said once, and the rows unlike the rest before the others.
import { mark } from '../../deliver/marks.js';
import type { Block, Row } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { answerBlocks } from '../answer.js';
import { folded, whole } from '../blocks.js';
import { itemBlocks, Picks } from '../items.js';
import { findOdd } from '../odd.js';
import type { Context, Finder, Reader } from '../reader.js';
import { type Cells, cutIntoCells, separatorFor, unpadded } from './columns.js';

const NAME = /[A-Z%#][A-Z\d%#_()/.:-]*/.source;
const CAPITALS = new RegExp(`^ *${NAME}(?: +${NAME}){2,}$`);
/** `Filesystem   Size  Used`. Only a command that is known to print a table is believed to have such a header. */
const CAPITALISED = /^ *[A-Z][\w%-]*(?: +(?:[A-Z\d][\w%-]*|on|project|location))+$/;
const NAME_COLUMN = /^NAMES?$/;
const UNDERLINE = /^[-=─ ]+$/;
const UNALIGNED = /[\t\n]/;
const PADDED = /\S {2,}\S/;

/** It takes more rows to believe in a table that no part of the line is known to print. */
const MIN_ROWS = { planned: 4, guessed: 15 };
const MIN_ROWS_FOR_CONSTANTS = 4;
const ENDS = { first: 5, last: 3 };

const isPlanned = ({ parts }: Context): boolean => parts.some(({ output }) => output === 'table');

function isHeader({ body }: Line, planned: boolean): boolean {
  return PADDED.test(body) && (CAPITALS.test(body) || (planned && CAPITALISED.test(body)));
}

export const tableReader: Reader = {
  type: 'table',
  wrapping: 'terminal',
  read(lines, context) {
    const planned = isPlanned(context);
    const tables = tablesIn(lines, planned);
    // Several tables take turns, so that the first does not use up the budget.
    const turns = tables.flatMap((table) => [...readTable(table, planned).entries()]);
    const inTables = new Set(tables.flat());
    // Rows that tabs part have no padding to lose, but can still be too many.
    const others = answerBlocks(
      lines.filter((line) => !inTables.has(line)),
      context,
    );
    const blocks = [...turns.sort(([a], [b]) => a - b).map(([, block]) => block), ...others];
    return { blocks, budget: planned ? 'listing' : 'answer' };
  },
};

export const tableFinder: Finder = {
  reader: tableReader,
  find(lines, context) {
    const planned = isPlanned(context);
    const minRows = planned ? MIN_ROWS.planned : MIN_ROWS.guessed;
    return tablesIn(lines, planned).filter((table) => table.length >= minRows && isHeader(table[0] as Line, planned));
  },
};

/** Each header starts a table. Where `tail` or `grep` has dropped the only header, the padded lines are one. */
function tablesIn(lines: readonly Line[], planned: boolean): Line[][] {
  const tables: Line[][] = [];
  let open: Line[] | undefined;
  for (const line of lines) {
    if (startsTable(line, open?.[0], planned)) {
      open = [line];
      tables.push(open);
    } else if (open && isRow(line, open[0] as Line, planned)) open.push(line);
    else open = undefined;
  }
  if (tables.length > 0 || !planned) return tables;
  const padded = lines.filter(({ text }) => PADDED.test(text) && !UNALIGNED.test(text));
  return padded.length >= MIN_ROWS.planned ? [padded] : [];
}

/** A row has no padding where its values are the longest, or where all but the first are empty. */
function isRow({ body, text }: Line, header: Line, planned: boolean): boolean {
  if (body === '' || UNALIGNED.test(text)) return false;
  if (planned || PADDED.test(body)) return true;
  const lastColumn = header.body.search(/(?<= {2})\S+(?: \S+)*$/);
  return body[lastColumn - 1] === ' ' || body.length < header.body.search(/(?<=\S {2,})\S/);
}

/** A row can look like a header too, as `WEB  UP  OK` does. The next table of one command has the same first name. */
function startsTable(line: Line, header: Line | undefined, planned: boolean): boolean {
  if (!isHeader(line, planned) || UNALIGNED.test(line.text)) return false;
  return !header || line.body.split(' ')[0] === header.body.split(' ')[0];
}

function readTable(lines: readonly Line[], planned: boolean): Block[] {
  const header = isHeader(lines[0] as Line, planned) ? lines[0] : undefined;
  const top = header ? (UNDERLINE.test(lines[1]?.body ?? '') ? 2 : 1) : 0;
  const body = lines.slice(top);
  const texts = (header ? [header, ...body] : body).map(({ text }) => text);
  const padded = cutIntoCells(texts, header?.text);
  const names = header ? padded.shift()?.map((name) => name.trim()) : undefined;
  const cells = unpadded(padded);

  const constants = names ? constantsOf(cells) : new Map<number, string>();
  const varying = (row: Cells): Cells => row.filter((_, column) => !constants.has(column));
  const separator = separatorFor([names, ...cells].flatMap((row) => (row ? [varying(row)] : [])));
  const written = (row: Cells): string => varying(row).join(separator).trimEnd();

  const above = lines.slice(0, top);
  const headerRows = names ? [folded(above, noteOf(names, constants) + written(names), 'padding')] : above;
  const heading: Block | undefined = header && {
    kind: 'header',
    lines: above,
    reason: 'it names the columns',
    forms: [whole(headerRows, 'must')],
  };
  const nameColumn = names?.findIndex((name) => NAME_COLUMN.test(name)) ?? -1;
  const items = body.map((line, at) => {
    const row = cells[at];
    const rows: Row[] = [row ? folded([line], written(row), 'padding') : line];
    return { lines: [line], rows, name: row?.[nameColumn] };
  });
  const records = body.map((line, at) => cells[at] ?? line.body);
  const picks = new Picks(body.length).ends(1, 0, 'should').odd(findOdd(records)).ends(ENDS.first, ENDS.last, 'may');
  const blocks = itemBlocks(items, picks, { tier: 'may', reason: 'it is like other rows' }, { noun: 'row', heading });
  return heading ? [heading, ...blocks] : blocks;
}

/** The columns that have one value in every row. The first column names its row, so it always stays. */
function constantsOf(rows: readonly (Cells | undefined)[]): Map<number, string> {
  const first = rows.length >= MIN_ROWS_FOR_CONSTANTS ? (rows[0] ?? []) : [];
  const isConstant = ([column, value]: [number, string]): boolean =>
    column > 0 && rows.every((row) => row?.[column] === value);
  return new Map([...first.entries()].filter(isConstant));
}

function noteOf(names: Cells, constants: ReadonlyMap<number, string>): string {
  const said = [...constants].map(([column, value]) => `${names[column]}=${value || '(empty)'}`);
  return said.length > 0 ? `${mark(`in every row: ${said.join('; ')}`)}\n` : '';
}

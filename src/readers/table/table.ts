// Aligned tables: no padding, a column that never changes said once, and the rows unlike the rest before the others.
import { mark } from '../../deliver/marks.js';
import type { Block, Row } from '../../model/block.js';
import type { Line } from '../../model/line.js';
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
    const tables = tablesIn(lines, planned, planned ? 2 : 1);
    // Several tables take turns, so that the first does not use up the budget.
    const turns = tables.flatMap((table) => [...readTable(table, planned).entries()]);
    return {
      blocks: turns.sort(([a], [b]) => a - b).map(([, block]) => block),
      budget: planned ? 'listing' : 'answer',
    };
  },
};

export const tableFinder: Finder = {
  reader: tableReader,
  find(lines, context) {
    const planned = isPlanned(context);
    const tables = tablesIn(lines, planned, planned ? MIN_ROWS.planned : MIN_ROWS.guessed);
    return tables.filter(([first]) => isHeader(first as Line, planned));
  },
};

/** Runs of padded lines. Each header starts a new one, and `tail` or `grep` may have dropped the header. */
function tablesIn(lines: readonly Line[], planned: boolean, minRows: number): Line[][] {
  const tables: Line[][] = [[]];
  for (const line of lines) {
    const table = tables.at(-1) as Line[];
    const isRow = (PADDED.test(line.body) || (table.length > 0 && isFullRow(line, table))) && !/[\t\n]/.test(line.text);
    if (!isRow) tables.push([]);
    else if (startsTable(line, table, planned)) tables.push([line]);
    else table.push(line);
  }
  return tables.filter((table) => table.length >= minRows);
}

/** The row with the longest values may have no padding at all. */
function isFullRow({ body }: Line, [first]: readonly Line[]): boolean {
  const lastColumn = (first as Line).body.search(/(?<= {2})\S+(?: \S+)*$/);
  return body[lastColumn - 1] === ' ' && body.length > lastColumn;
}

/** A row can look like a header too, as `WEB  UP  OK` does, but lines up with the header above it. */
function startsTable(line: Line, [first]: readonly Line[], planned: boolean): boolean {
  if (!isHeader(line, planned)) return false;
  return !first || !isHeader(first, planned) || line.body.split(' ')[0] === first.body.split(' ')[0];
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

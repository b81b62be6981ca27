// Finds the result sets in a SQL client's output, and which lines make up each row.
import type { Line } from '../../model/line.js';
import { runsOf } from '../../runs-of.js';

export interface ResultSet {
  /** The names of the columns, with the borders around them. */
  header: readonly Line[];
  rows: readonly (readonly Line[])[];
  /** A border whose joints show where the columns meet. Absent where the cells are not padded. */
  border?: Line;
  /** The closing border, and what the client says inside it. */
  footer?: readonly Line[];
  /** The client has sampled the rows itself. */
  isSample?: boolean;
  /** False where a line break inside a value could not be told from the end of a row. */
  countsRows: boolean;
  /** Whether the client itself says how many rows there are. */
  saysCount?: boolean;
}

const TOP_BORDER = /^(?:\+-[-+]*\+|┌[─┬]*┐)$/;
const INNER_BORDER = /^(?:\+-[-+]*\+|├[─┼┴]*┤)$/;
/** Below the columns DuckDB has a box that counts the rows. */
const ROWS_END = /^└|^├─+┴/;
const MAX_SUMMARY_LINES = 2;
const UNDERLINE = /^(?:-+(?:\+-+)*|-+(?: {2}-+)+|\|[-:|]+\|)$/;
const RECORD = /^-\[ RECORD (\d+) \]|^\*{5,} (\d+)\. row \*{5,}$/;
const ROW_COUNT = /^\((\d+) rows?\)$/;
const NOTICE = /^(?:(?:ERROR|Error|NOTICE|WARNING|psql|[A-Z]\w+ Error):|ERROR \d+ |(?:Parse|Runtime) error(?::| near))/;
/** DuckDB cuts a long result itself, with rows of dots. */
const DOTS = /^│ +[·⋮…] +│/;
/** psql ends a cell that goes on in the next line with a plus. */
const GOES_ON = /\+(?:\||$)/;

/** A set, and the place of the line after it. */
type Found = { set?: ResultSet; end: number };

export function findResultSets(lines: readonly Line[]): ResultSet[] {
  const sets: ResultSet[] = [];
  const texts = lines.map(({ text }) => text.trimEnd());
  for (let at = 0; at < lines.length; ) {
    const text = texts[at] as string;
    let found: Found | undefined;
    if (TOP_BORDER.test(text)) found = boxed(lines, texts, at);
    else if (RECORD.test(text)) found = vertical(lines, texts, at);
    else if (UNDERLINE.test(texts[at + 1] ?? '')) found = underlined(lines, texts, at);
    if (found?.set) sets.push(found.set);
    at = found?.end ?? at + 1;
  }
  return sets;
}

function nextWhere(texts: readonly string[], from: number, stops: (text: string, at: number) => boolean): number {
  let end = from;
  while (end < texts.length && !stops(texts[end] as string, end)) end++;
  return end;
}

/** Parts `lines` into rows, each ending at a line for which `ends` holds. */
function rowsEndingAt(lines: readonly Line[], ends: (text: string, at: number) => boolean): Line[][] {
  const rows: Line[][] = [];
  let start = 0;
  for (const [at, { text }] of lines.entries()) {
    if (!ends(text, at) && at < lines.length - 1) continue;
    rows.push(lines.slice(start, at + 1));
    start = at + 1;
  }
  return rows;
}

function boxed(lines: readonly Line[], texts: readonly string[], top: number): Found {
  const start = nextWhere(texts, top + 1, (text) => INNER_BORDER.test(text)) + 1;
  // `+---+` borders look alike, so the last one is that which no row follows.
  const closes = (text: string, at: number): boolean =>
    ROWS_END.test(text) || (INNER_BORDER.test(text) && !/^[|│]/.test(texts[at + 1] ?? ''));
  const rowsEnd = nextWhere(texts, start, closes);
  const end = 1 + nextWhere(texts, rowsEnd, (text, at) => !/^[├│]/.test(text) || at > rowsEnd + MAX_SUMMARY_LINES);
  const body = lines.slice(start, rowsEnd);
  const isRuled = body.some(({ text }) => INNER_BORDER.test(text));
  const rows = rowsEndingAt(body, (text) => (isRuled ? INNER_BORDER : /[|│]$/).test(text));
  const isSample = body.some(({ text }) => DOTS.test(text));
  const frame = { header: lines.slice(top, start), border: lines[top], footer: lines.slice(rowsEnd, end) };
  return { set: { ...frame, rows, isSample, countsRows: !isSample, saysCount: end - rowsEnd > 1 }, end };
}

function underlined(lines: readonly Line[], texts: readonly string[], top: number): Found {
  const stops = (text: string, at: number): boolean =>
    ROW_COUNT.test(text) || NOTICE.test(text) || UNDERLINE.test(texts[at + 1] ?? '');
  const end = nextWhere(texts, top + 2, stops);
  const body = lines.slice(top + 2, end);
  const border = lines[top + 1] as Line;
  const set = { header: lines.slice(top, top + 2), border, countsRows: true };

  const count = ROW_COUNT.exec(texts[end] ?? '')?.[1];
  if (count !== undefined) {
    const rows = rowsEndingAt(body, (text) => !GOES_ON.test(text));
    return { set: rows.length === Number(count) ? { ...set, rows, saysCount: true } : undefined, end };
  }
  if (border.text.startsWith('|')) {
    const countsRows = !body.some(({ text }) => /^\| +\|/.test(text));
    return { set: { ...set, rows: rowsEndingAt(body, (text) => text.endsWith('|')), countsRows }, end };
  }
  const isSpaced = body.slice(0, -1).some((line) => line.body === '');
  return { set: { ...set, rows: rowsEndingAt(body, (text) => !isSpaced || text.trim() === '') }, end };
}

function vertical(lines: readonly Line[], texts: readonly string[], top: number): Found {
  const startsAnew = (text: string): boolean => RECORD.exec(text)?.includes('1') ?? false;
  const end = nextWhere(texts, top + 1, (text) => text === '' || NOTICE.test(text) || startsAnew(text));
  const rows = rowsEndingAt(lines.slice(top, end), (_, at) => RECORD.test(texts[top + at + 1] ?? ''));
  return { set: { header: [], rows, countsRows: true }, end };
}

/** After a notice, this many lines are its details. More are another set. */
const MAX_NOTICE_LINES = 3;

/** A row a line, with no borders. Several such sets cannot be told apart, so the caller knows that there is one. */
export function plainSet(lines: readonly Line[], hasHeader: boolean): ResultSet[] {
  const [data = [], ...others] = runsOf(lines, ({ body }) => !NOTICE.test(body) && !ROW_COUNT.test(body));
  const first = data[0]?.text ?? '';
  if (others.some((run) => run.length > MAX_NOTICE_LINES) || /^[[{]/.test(first)) return [];
  const columns = plainCells(first).length;
  const countsRows = columns > 1 && data.every(({ text }) => plainCells(text).length >= columns);
  const top = Number(hasHeader);
  const saysCount = lines.some(({ body }) => ROW_COUNT.test(body));
  return [{ header: data.slice(0, top), rows: data.slice(top).map((line) => [line]), countsRows, saysCount }];
}

export const plainCells = (text: string): string[] => text.split(text.includes('\t') ? '\t' : '|');

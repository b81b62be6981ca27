// Cuts aligned lines into cells, and writes cells so that their boundaries show without the padding.

/** A value that overflows its column pushes the rest of its row out of line. So many rows may, and stay uncut. */
const OVERFLOWING_SHARE = 0.1;
/** Columns are looked for no further to the right. */
const MAX_WIDTH = 600;
const NUMBER = /^ *[-+$]?\d[\d.,:]*\w{0,3}%? *$/;

export type Cells = readonly string[];

/** A stretch of positions at which the lines are blank. */
interface Gutter {
  start: number;
  end: number;
}

/** The cells of each line, still padded. Undefined for a line that runs through a gutter. */
export function cutIntoCells(texts: readonly string[], header: string | undefined): (Cells | undefined)[] {
  const [strict, lenient] = [0, OVERFLOWING_SHARE].map((share) =>
    findGutters(texts, share, header)
      .filter((gutter) => partsColumns(gutter, texts, header))
      // Under a header every column has a name. Other gutters lie inside a column.
      .filter(({ end }, at, all) => header?.slice(end, all[at + 1]?.start).trim() !== ''),
  ) as [Gutter[], Gutter[]];
  const gutters = strict.length >= lenient.length ? strict : lenient;
  const rows = texts.map((text) => {
    const cuts = gutters.map((gutter) => cutIn(text, gutter));
    if (cuts.length === 0 || cuts.includes(-1)) return undefined;
    return [0, ...cuts].map((start, column) => text.slice(start, cuts[column]));
  });
  // Which cell of an uncut row is empty shows only from the padding of the rows around it, so that has to stay.
  const hasEmptyCell = (text: string): boolean =>
    text.includes('   ') && text.trim().split(/ +/).length <= gutters.length;
  return texts.some((text, at) => !rows[at] && hasEmptyCell(text)) ? texts.map(() => undefined) : rows;
}

/** A long value may reach into a gutter from one side or the other, but a word that floats in it has no column. */
function cutIn(text: string, { start, end }: Gutter): number {
  const inside = text.slice(start, end);
  if (inside.trim() === '') return end;
  const [, left, right] = /^(\S*) +(\S*)$/.exec(inside) ?? [];
  const isAttached = (left === '' || text[start - 1] !== ' ') && (right === '' || /\S/.test(text.charAt(end)));
  return right !== undefined && isAttached ? end - right.length : -1;
}

function findGutters(texts: readonly string[], overflowing: number, header = ''): Gutter[] {
  const written = new Uint32Array(MAX_WIDTH);
  for (const text of texts) {
    for (let at = Math.min(text.length, MAX_WIDTH) - 1; at >= 0; at--) if (text[at] !== ' ') (written[at] as number)++;
  }
  const tolerated = Math.floor(texts.length * overflowing);
  const map = Array.from(written, (count, at) => (count > tolerated || header.charAt(at).trim() ? '#' : ' ')).join('');
  return [...map.matchAll(/(?<=#) +(?=#)/g)].map(({ index, 0: gap }) => ({ start: index, end: index + gap.length }));
}

/** One space parts two columns if the second name has values below it. `NOMINATED NODE` is one name. */
function partsColumns({ start, end }: Gutter, texts: readonly string[], header: string | undefined): boolean {
  if (end - start > 1) return true;
  const name = /^ *\S+/.exec(header?.slice(end) ?? '')?.[0] ?? '';
  const endsName = /\S/.test(header?.charAt(start - 1) ?? '');
  return endsName && texts.slice(1).some((text) => text.slice(end, end + name.length).trim() !== '');
}

/** Cells without their padding. Indentation stays where a column has some, as in a tree of processes. */
export function unpadded(rows: readonly (Cells | undefined)[]): (Cells | undefined)[] {
  const cut = rows.filter((row) => row !== undefined);
  const margins = (cut[0] ?? []).map((_, column) => marginOf(cut.map((row) => row[column] as string)));
  return rows.map((row) =>
    row?.map((cell, column) => cell.slice(Math.min(margins[column] as number, indentOf(cell))).trimEnd()),
  );
}

const indentOf = (cell: string): number => cell.length - cell.trimStart().length;

/** How many leading spaces are padding: all of them, in a column that is aligned to the right. */
function marginOf(cells: readonly string[]): number {
  const filled = cells.filter((cell) => cell.trim() !== '');
  const ends = new Set(filled.map((cell) => cell.trimEnd().length));
  if (ends.size === 1 || filled.some((cell) => NUMBER.test(cell))) return Number.POSITIVE_INFINITY;
  return filled.reduce((least, cell) => Math.min(least, indentOf(cell)), Number.POSITIVE_INFINITY);
}

/** A space is the cheapest, but would hide an empty cell or split one of two words. A bar shows an empty cell best. */
export function separatorFor(rows: readonly Cells[]): string {
  const inner = rows.flatMap((row) => row.slice(0, -1));
  if (inner.includes('')) return rows.some((row) => row.some((cell) => cell.includes('|'))) ? '\t' : '|';
  return inner.some((cell) => cell.includes(' ')) ? '\t' : ' ';
}

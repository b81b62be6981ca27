// Rows of cells without their padding, and without the columns that never change.

import { mark } from '../../deliver/marks.js';
import { type Line, rewrite } from '../lines.js';

const MIN_ROWS = 4;

export interface Row {
  line: Line;
  /** A cell that a mark speaks for is undefined. */
  cells: (string | undefined)[];
}

/** For each column, the value that every row has. The first column names its row, so it always stays. */
export function constantCells(rows: readonly Row[]): (string | undefined)[] {
  return (rows[0]?.cells ?? []).map((value, column) =>
    column > 0 && rows.length >= MIN_ROWS && rows.every(({ cells }) => cells[column] === value) ? value : undefined,
  );
}

export function constantsNote(names: Row['cells'], constants: readonly (string | undefined)[]): string {
  const said = constants.flatMap((value, column) =>
    value === undefined ? [] : [`${names[column]} ${value || '(empty)'}`],
  );
  return said.length > 0 ? `${mark(`in every row: ${said.join(', ')}`)}\n` : '';
}

export function writeRows(
  rows: readonly Row[],
  constants: readonly (string | undefined)[],
  separator: string,
  note: string,
): void {
  for (const [at, { line, cells }] of rows.entries()) {
    const text = cells.filter((cell, column) => cell !== undefined && constants[column] === undefined).join(separator);
    rewrite(line, `${at === 0 ? note : ''}${text}`, 'padding');
  }
}

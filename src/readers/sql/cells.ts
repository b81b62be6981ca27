// A result set's cells, cut where its border has joints, and written again without their padding.
import type { Row } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { folded } from '../blocks.js';
import { type Cells, unpadded } from '../table/columns.js';
import type { ResultSet } from './result-sets.js';

const JOINT = /[+|┌┬┐]| {2}/g;
/** psql puts a plus at the far edge of a cell that goes on in the next line. */
const GOES_ON = /(?<! ) {2,}\+$/;
const BAR = /[|│]/;
const BORDER = /^[-+:|─┌┬┐├┼┴┤└┘ ]*[-─]{2}[-+:|─┌┬┐├┼┴┤└┘ ]*$/;

export interface UnpaddedSet {
  cellsOf(line: Line): Cells | undefined;
  /** What is shown for these lines of the set. */
  rowsOf(lines: readonly Line[]): Row[];
}

export function withoutPadding({ header, rows, border, footer = [] }: ResultSet): UnpaddedSet {
  const cut = cutterFor(border?.text.trimEnd() ?? '');
  const isBorder = (line: Line): boolean => (header.includes(line) || footer.includes(line)) && BORDER.test(line.text);
  const body = rows.flat();
  const bodyCells = unpadded(body.map(({ text }) => cut(text)));
  const cells = new Map(body.map((line, at) => [line, bodyCells[at]]));
  for (const line of header) cells.set(line, isBorder(line) ? undefined : cut(line.text)?.map((name) => name.trim()));

  const texts = [...cells.values()].flatMap((row) => row ?? []);
  const separator = ['|', '\t'].find((candidate) => !texts.some((cell) => cell.includes(candidate)));
  // One column has no padding to speak of, and the indentation of a query plan is its structure.
  const isFolded = separator !== undefined && bodyCells.some((row) => row && row.length > 1);
  const rowOf = (line: Line): Row => {
    if (isBorder(line)) return folded([line], '', 'padding');
    if (footer.includes(line))
      return folded([line], line.text.replaceAll('│', '').trim().replace(/ {2,}/g, ', '), 'padding');
    const row = cells.get(line)?.map((cell) => cell.replace(GOES_ON, ' +'));
    if (row) return folded([line], row.join(separator), 'padding');
    return BORDER.test(line.text) ? folded([line], '---', 'padding') : line;
  };
  return { cellsOf: (line) => cells.get(line), rowsOf: (lines) => (isFolded ? lines.map(rowOf) : [...lines]) };
}

function cutterFor(border: string): (text: string) => Cells | undefined {
  const joints = [...border.matchAll(JOINT)].map(({ index }) => index);
  const isSpaced = border.includes('  ');
  const isFramed = joints[0] === 0;
  const isJoint = (text: string, at: number): boolean =>
    isSpaced ? text.slice(at, at + 2).trim() === '' : BAR.test(text.charAt(at));

  return (text) => {
    if (joints.length === 0 || BORDER.test(text) || text.trim() === '') return undefined;
    const linesUp = joints.every((at) => isJoint(text, at));
    // Chinese characters and emoji are two columns wide, so the bars after them are out of line.
    const pieces = linesUp ? [-1, ...joints].map((at, column) => text.slice(at + 1, joints[column])) : text.split(BAR);
    if (pieces.length !== joints.length + 1) return undefined;
    if (!isFramed) return pieces;
    return pieces[0] === '' && pieces.at(-1)?.trim() === '' ? pieces.slice(1, -1) : undefined;
  };
}

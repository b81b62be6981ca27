// Lists of files. Each folder is said once, and a name is left out only for want of room, never for being dull.
import type { Block } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { runsOf } from '../../runs-of.js';
import { plainBlock } from '../blocks.js';
import { hintBlocks } from '../git/hints.js';
import type { Context, Finder, Reader } from '../reader.js';
import { MAX_BLOCKS } from './folders.js';
import { FOLDER_HEADING, isRecursive, isWholeTree, recursiveBlocks, treeBlocks } from './nested.js';
import { pathBlocks } from './paths.js';
import { LONG_ROW, type PathRow, pathRowReader, TREE_ROW } from './rows.js';
import { longBlock, sizeBlocks } from './sizes.js';

type RowKind = 'long' | 'tree' | 'sized' | 'path';

/** It takes more rows to believe in a listing that no part of the line is known to print. */
const MIN_ROWS = { planned: 5, guessed: 16, unknown: 50 };
/** Words with spaces between them and nothing of a message: a file's name, for all that is known. */
const NAME_WITH_SPACES = /^(?!total \d|Found \d|[[<])[^\s:/]+(?: +[^\s:/]+)+$/;
/** About what a folder's name and count take. The budget is for the names in it. */
const FOLDER_SIZE = 20;
const BLOCKS_TOTAL = /^total \d[\d.]*\w?$/;

const listersOf = ({ parts }: Context): Context['parts'] =>
  parts.filter(({ output, words }) => output === 'listing' || words?.[0] === 'git');

export const listingReader: Reader = {
  type: 'listing',
  wrapping: 'terminal',
  read(lines, context) {
    const listers = listersOf(context);
    const budget = listers.some(({ output }) => output === 'listing') ? 'listing' : 'answer';
    const isLong = lines.some(isLongRow);
    const reading = (blocks: Block[]): ReturnType<Reader['read']> => ({
      blocks,
      budget,
      allowance: Math.min(blocks.length, MAX_BLOCKS) * FOLDER_SIZE,
    });
    if (!isLong && isRecursive(lines)) return reading(recursiveBlocks(lines));

    const readRow = pathRowReader(listers);
    const rows = new Map(lines.map((line) => [line, readRow(line)]));
    const kindOf = (line: Line): RowKind | undefined => kindOfRow(line, rows.get(line));
    const others = lines.filter((line) => !kindOf(line));
    const joinsBareNames = !others.some(({ body }) => NAME_WITH_SPACES.test(body));
    const offset = lines[0]?.index ?? 0;

    const blocks = runsOf(lines, kindOf).flatMap((run): Block[] => {
      const first = run[0] as Line;
      const kind = kindOf(first);
      if (kind === 'tree') return isWholeTree(run) ? treeBlocks(run) : [];
      if (kind === 'long') {
        const title = titleBlock(lines, first.index - offset);
        return [...(title ? [title] : []), longBlock(run, title, context.allows('padding'))];
      }
      const pathRows = run.map((line) => rows.get(line) as PathRow);
      return kind === 'sized' ? sizeBlocks(pathRows) : pathBlocks(pathRows, joinsBareNames);
    });
    return reading([...blocks, ...hintBlocks(others)]);
  },
};

export const listingFinder: Finder = {
  reader: listingReader,
  find(lines, context) {
    const listers = listersOf(context);
    const readRow = pathRowReader(context.parts.length > listers.length ? listers.map(amongOthers) : listers);
    const kindOf = (line: Line): RowKind | undefined => {
      const row = /[/|]/.test(line.body) ? readRow(line) : undefined;
      const isPlace = row?.trail === '' && row.path.includes(':');
      return isPlace ? undefined : kindOfRow(line, row);
    };
    const least = listers.length > 0 ? MIN_ROWS.planned : MIN_ROWS.guessed;
    // Other tools draw trees too, of packages or of errors.
    const mayBeTree = listers.some(({ words }) => words?.[0] === 'tree');
    return runsOf(lines, kindOf).filter(
      (run) => run.length >= least && (mayBeTree || kindOf(run[0] as Line) !== 'tree'),
    );
  },
};

/** The long stretches of a listing whose rows have a form that is not known here. */
export function unknownRows(lines: readonly Line[], context: Context): Line[][] {
  if (isRecursive(lines)) return [];
  const readRow = pathRowReader(listersOf(context));
  const isUnknown = (line: Line): boolean => {
    const plain = { ...line, text: line.body };
    return kindOfRow(plain, readRow(plain)) === undefined;
  };
  return runsOf(lines, isUnknown).filter((run) => run.length >= MIN_ROWS.unknown);
}

/** Among another program's lines, a path with a space in it cannot be told from a sentence. */
const amongOthers = (part: Context['parts'][number]): Context['parts'][number] => ({ ...part, output: 'answer' });

const isLongRow = ({ text, body }: Line): boolean => text === body && LONG_ROW.test(body);

function kindOfRow(line: Line, row?: PathRow): RowKind | undefined {
  if (isLongRow(line)) return 'long';
  if (TREE_ROW.test(line.body)) return 'tree';
  if (!row) return undefined;
  return row.size === undefined ? 'path' : 'sized';
}

/** What `ls -lR` prints above the rows of a folder: a blank line, the folder's name and its total. */
function titleBlock(lines: readonly Line[], rowsAt: number): Block | undefined {
  const [blank, name, total] = [lines[rowsAt - 3], lines[rowsAt - 2], lines[rowsAt - 1]];
  if (!name || !total || !BLOCKS_TOTAL.test(total.body) || !FOLDER_HEADING.test(name.body)) return undefined;
  const own = blank?.body === '' ? [blank, name, total] : [name, total];
  return plainBlock('folder', own, 'should', 'every folder is named before any shows its rows');
}

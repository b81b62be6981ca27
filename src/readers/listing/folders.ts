// Shares a listing's budget evenly over its tree: each folder near the top is a block, and holds what is deeper.
import type { Block, Row } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { type Entry, groupBlock, quoted } from './entries.js';

export interface Folder {
  /** Its name in its parent, with a final slash. */
  name: string;
  /** What stands before its names. */
  label: string;
  entries: Entry[];
  /** Its heading, and other lines that list no path. */
  ownLines: Line[];
  /** Its own lines and entries, with nothing left out. */
  rows: Row[];
  /** Whether its entries may share a line. */
  joins: boolean;
  folders: Folder[];
  /** Set when it has a line of its own, so that it counts as a path. */
  isListed?: boolean;
}

export const newFolder = (name: string, label: string, joins = true): Folder => ({
  name,
  label,
  joins,
  entries: [],
  ownLines: [],
  rows: [],
  folders: [],
});

/** Naming and counting this many folders takes about half of a listing's budget. */
export const MAX_BLOCKS = 80;
/** The top folder says what a project is, so this many of its names come before any deeper ones. */
const TOP_NAMES = 50;

/** `nests` says that a folder's label means nothing without its parent's. */
export function folderBlocks(root: Folder, heading: Block | undefined, nests: boolean): Block[] {
  const blocks: Block[] = [];
  let isTop = true;
  const queue = [{ folder: root, heading }];
  for (const { folder, heading: above } of queue) {
    const opens = folder.folders.length === 1 || queue.length + folder.folders.length <= MAX_BLOCKS;
    const block = blockOf(folder, opens ? [] : folder.folders, above, isTop);
    // Down to the first folder that holds more than one name.
    isTop &&= folder.entries.length <= 1 && folder.folders.length <= 1;
    if (block.lines.length > 0) blocks.push(block);
    const below = nests && block.lines.length > 0 ? block : above;
    if (opens) for (const child of folder.folders) queue.push({ folder: child, heading: below });
  }
  return blocks;
}

/** `closed` are the folders that this block speaks for. A sample names them first, each with a count. */
function blockOf(folder: Folder, closed: readonly Folder[], heading: Block | undefined, isTop: boolean): Block {
  const trees = closed.map(foldersUnder);
  const summaries = trees.map((tree): Entry => {
    const lines = tree.flatMap(({ ownLines, entries }) => [...ownLines, ...entries.flatMap((entry) => entry.lines)]);
    const count = tree.reduce((total, { entries, isListed }) => total + entries.length + (isListed ? 1 : 0), 0);
    const [{ name, isListed }] = tree as [Folder];
    return { lines, count, text: `${quoted(name)}[${isListed ? count - 1 : count}]` };
  });
  return groupBlock({
    kind: closed.length > 0 ? 'tree of folders' : 'folder',
    reason: 'every folder is named and counted before any shows more names',
    heading,
    entries: [...summaries, ...folder.entries],
    ownLines: folder.ownLines,
    all: [folder, ...trees.flat()].flatMap(({ rows }) => rows),
    label: folder.label,
    joins: folder.joins,
    wanted: isTop ? TOP_NAMES : 0,
  });
}

/** The folder itself, then all that are under it. */
function foldersUnder(top: Folder): Folder[] {
  const all = [top];
  for (const { folders } of all) for (const folder of folders) all.push(folder);
  return all;
}

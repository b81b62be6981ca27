// Listings that nest names under their folders: tree and ls -R. Each folder becomes a line, indented under its parent.
import type { Block } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { folded } from '../blocks.js';
import { byPlace } from '../samples.js';
import { quoted } from './entries.js';
import { type Folder, folderBlocks, newFolder } from './folders.js';
import { TREE_ROW } from './rows.js';

export const FOLDER_HEADING = /^(\S.*):$/;
/** With fewer folders, the tool's own form is hardly longer. */
const MIN_FOLDERS = 4;
/** Deeper folders are indented no further, so that the size stays linear. */
const MAX_INDENT = 64;

function subfolder(parent: Folder, name: string, depth: number, line: Line): Folder {
  const label = `${' '.repeat(Math.min(depth, MAX_INDENT))}${quoted(name)}:`;
  const folder = { ...newFolder(name, label), ownLines: [line], isListed: true };
  parent.folders.push(folder);
  return folder;
}

const withSlash = (name: string): string => (name.endsWith('/') ? name : `${name}/`);

/** `lines` are the rows with branches. The line that names the top folder stays as it is. */
export function treeBlocks(lines: readonly Line[]): Block[] {
  const rows = lines.map((line) => {
    const [, branches = '', fork = '', name = ''] = TREE_ROW.exec(line.text) ?? [];
    return { line, name, depth: Math.round(branches.length / (fork.length + 1)) };
  });
  const root = newFolder('', '');
  const all = [root];
  const open = [root];
  for (const [at, { line, name, depth }] of rows.entries()) {
    open.length = depth + 1;
    const parent = open[depth] as Folder;
    if ((rows[at + 1]?.depth ?? 0) <= depth) parent.entries.push({ lines: [line], count: 1, text: quoted(name) });
    else {
      open.push(subfolder(parent, withSlash(name), depth + 1, line));
      all.push(open.at(-1) as Folder);
    }
  }
  // The names at the top have no line of a folder to stand on, so they come before the first folder.
  for (const folder of all) writeFolder(folder, folder === root ? lines[0] : undefined);
  return folderBlocks(root, undefined, true);
}

/** A tree can be read only from its first row on, and where no row skips a level. */
export function isWholeTree(lines: readonly Line[]): boolean {
  let depth = -1;
  return lines.every(({ text }) => {
    const [, branches = '', fork = ''] = TREE_ROW.exec(text) ?? [];
    const above = depth;
    depth = Math.round(branches.length / (fork.length + 1));
    return depth <= above + 1;
  });
}

export function isRecursive(lines: readonly Line[]): boolean {
  return lines.filter(({ body }, at) => lines[at - 1]?.body === '' && /^\S*\/.*:$/.test(body)).length >= MIN_FOLDERS;
}

/** `ls -R`. A line that is no name, such as a complaint, is left to stand by itself. */
export function recursiveBlocks(lines: readonly Line[]): Block[] {
  const root = newFolder('', '');
  const all = new Map<string, Folder>();
  let open: { path: string; folder: Folder }[] = [];
  for (const [at, line] of lines.entries()) {
    const current = open.at(-1)?.folder;
    const heading = !lines[at - 1]?.body && FOLDER_HEADING.exec(line.text)?.[1];
    if (heading) {
      const path = withSlash(heading);
      open = open.filter((outer) => path.startsWith(outer.path));
      const parent = open.at(-1);
      const folder = subfolder(parent?.folder ?? root, path.slice(parent?.path.length ?? 0), open.length, line);
      open.push({ path, folder });
      all.set(`${at}`, folder);
    } else if (line.body === '') current?.ownLines.push(line);
    else if (/: |truncated/.test(line.body)) open = [];
    else current?.entries.push({ lines: [line], count: 1, text: quoted(line.text) });
  }
  for (const folder of all.values()) {
    // A folder that has its own line need not be among its parent's names too.
    const named = new Set(folder.folders.map(({ name }) => name));
    const isNamed = (text: string): boolean => named.has(withSlash(text));
    for (const { text, lines } of folder.entries) if (isNamed(text)) folder.ownLines.push(...lines);
    folder.entries = folder.entries.filter(({ text }) => !isNamed(text));
    writeFolder(folder);
  }
  return folderBlocks(root, undefined, true);
}

function writeFolder(folder: Folder, before?: Line): void {
  const lines = [...folder.ownLines, ...folder.entries.flatMap((entry) => entry.lines)].sort(byPlace);
  const text = [folder.label, ...folder.entries.map((entry) => entry.text)].join(' ');
  if (lines.length > 0) folder.rows = [{ ...folded(lines, text, 'prefixes'), before }];
}

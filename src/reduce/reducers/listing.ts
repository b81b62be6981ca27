// Lists of files: each directory is said once, and a name is only ever left out by depth, never for being dull.

import { mark } from '../../deliver/marks.js';
import { groupBy } from '../../group-by.js';
import type { Part } from '../../model/part.js';
import { constantCells, constantsNote, type Row, writeRows } from '../folds/columns.js';
import { sharedDirectory } from '../folds/prefixes.js';
import { foldTerminal } from '../folds/terminal.js';
import { decodes, type Line, merge, replace, rewrite, runsOf, shownOf } from '../lines.js';
import { closeSmallGaps, ESSENTIAL, select } from '../select.js';
import { budgetOf, type Job, type Span } from '../span.js';
import { cutIfHuge } from './answer.js';
import { isLongRow, LONG_ROW, type PathRow, type PathRowReader, pathRowReader } from './path-rows.js';

const LONG_COLUMNS = ['mode', 'links', 'owner', 'group', 'size', 'date', 'name'];
const DATE = LONG_COLUMNS.indexOf('date');
const MIN_USUAL_DATES = 6;
const TREE_ROW = /^([│| \u00a0]*)([├└]──?|[|`]--) (.+)$/;
const DIRECTORY_HEADING = /^\S.*:$/;
/** Names on one line. It bounds what is lost or kept at once. */
const MAX_JOINED = 40;
const MIN_DIRECTORIES = 4;

function treeDepth(row: string): number {
  const [, branches = '', fork = ''] = TREE_ROW.exec(row) ?? [];
  return Math.round(branches.length / (fork.length + 1));
}

export function reduceListing(span: Span, job: Job): void {
  const { lines, parts } = span;
  foldTerminal(lines, job);
  const readPathRow = pathRowReader(parts);
  // Where rows carry a size or a count, or were sorted, depth says nothing about which of them matter.
  const isByDepth =
    !parts.some(({ picked }) => picked) &&
    !lines.map(readPathRow).some((row) => row && /\d/.test(row.lead + row.trail));
  if (isByDepth) rankByDepth(lines, readPathRow);
  foldListing(lines, parts, job);
  if (!isByDepth) cutIfHuge(span, job);
  else if (job.allows('ranking')) select(lines, budgetOf(span, job, 'listing', 2), () => {});
  closeSmallGaps(lines);
}

export function foldListing(lines: readonly Line[], parts: readonly Part[], job: Job): void {
  const readPathRow = pathRowReader(parts);
  if (job.allows('padding')) foldLongRows(lines);
  if (!job.allows('prefixes')) return;
  for (const run of runsOf(lines, ({ body }) => TREE_ROW.test(body))) foldTree(run);
  const rows = lines.map((line) => (line.mechanism === 'prefixes' ? undefined : readPathRow(line)));
  // A bare name with a space in it would read as two of the joined ones.
  const joinsBareNames = !lines.some(
    (line) =>
      !line.mechanism &&
      /^[^\s:/]+(?: +[^\s:/]+)+$/.test(line.body) &&
      !/^total \d|^Found \d|^[[<]/.test(line.body) &&
      !isLongRow(line),
  );
  for (const run of runsOf(rows, (row) => row !== undefined)) foldPaths(run as PathRow[], joinsBareNames);
  if (lines.filter(({ body }) => /^\S*\/\S*:$/.test(body)).length >= MIN_DIRECTORIES) foldRecursive(lines, readPathRow);
}

/** Shallow names first. What is not a name (a heading, a total, an error) is essential. */
function rankByDepth(lines: readonly Line[], readPathRow: PathRowReader): void {
  const depthOf = (path: string): number => path.replace(/\/$/, '').split('/').length;
  let heading: Line | undefined;
  let inDirectory = 0;
  let directory = '';
  for (const line of lines) {
    const { body } = line;
    const tree = TREE_ROW.exec(body);
    const path = readPathRow(line)?.path ?? (isLongRow(line) ? 'name' : undefined);
    if (DIRECTORY_HEADING.test(body) && !path) {
      heading = line;
      inDirectory = 0;
      line.rank = body.includes('/') || body === '.:' ? 70 - 4 * depthOf(body) : 100;
    } else if (tree || path) {
      const parent = path?.slice(0, path.lastIndexOf('/') + 1) ?? '';
      if (parent !== directory) inDirectory = 0;
      directory = parent;
      const depth = tree ? treeDepth(body) : depthOf(path ?? '') + (heading ? depthOf(heading.body) - 1 : 0);
      line.rank = Math.max(1, 64 - 4 * depth - (tree ? 0 : 3 * Math.log2(1 + inDirectory++ / MAX_JOINED)));
      line.needs = heading && [heading];
    } else if (body !== '') {
      line.rank = /^total \d/.test(body) ? 1 : ESSENTIAL;
    }
  }
}

function foldLongRows(lines: readonly Line[]): void {
  const rows = lines.flatMap((line): Row[] => {
    const cells = line.text === line.body && decodes(line) ? LONG_ROW.exec(line.body)?.slice(1) : undefined;
    return cells
      ? [
          {
            line,
            cells: cells.map((cell, column) => (column === DATE ? cell.replace(/ +/g, ' ') : cell)),
          },
        ]
      : [];
  });
  const constants = constantCells(rows).map((value, column) => (LONG_COLUMNS[column] === 'name' ? undefined : value));
  const note = constantsNote(LONG_COLUMNS, constants) + (constants[DATE] === undefined ? dropUsualDate(rows) : '');
  writeRows(rows, constants, ' ', note);
  if (note && rows[0]) rows[0].line.pinned = true;
}

/** Returns the mark that says which date the rows lost. */
function dropUsualDate(rows: readonly Row[]): string {
  const [usual = []] = [...groupBy(rows, ({ cells }) => cells[DATE]).values()].sort((a, b) => b.length - a.length);
  if (usual.length < MIN_USUAL_DATES) return '';
  const note = `${mark(`date where not shown: ${usual[0]?.cells[DATE]}`)}\n`;
  for (const { cells } of usual) cells[DATE] = undefined;
  return note;
}

/** `ls -R`: a directory and its names on one line, indented under its parent instead of spelled out. */
function foldRecursive(lines: readonly Line[], readPathRow: PathRowReader): void {
  const parents: Line[] = [];
  const headingAt = (at: number): boolean =>
    (at === 0 || lines[at - 1]?.body === '') && DIRECTORY_HEADING.test(lines[at]?.body ?? '');
  for (const [at, heading] of lines.entries()) {
    if (!headingAt(at) || heading.state !== 'shown') continue;
    const path = heading.body.slice(0, -1).replace(/(?<=.)\/$/, '');
    const parentPath = path.slice(0, path.lastIndexOf('/'));
    while (parents.length > 0 && parents.at(-1)?.body.replace(/\/?:$/, '') !== parentPath) parents.pop();
    const label =
      parents.length > 0 ? `${' '.repeat(parents.length)}${path.slice(parentPath.length + 1)}/:` : heading.body;
    heading.needs = parents.slice(-1);
    parents.push(heading);

    let end = at + 1;
    while (lines[end]?.state === 'merged') end++;
    const names = lines[end];
    if (names?.mechanism !== 'prefixes' && !(names && readPathRow(names))) rewrite(heading, label, 'prefixes');
    else {
      do end++;
      while (lines[end]?.state === 'merged');
      heading.rank = names?.rank ?? heading.rank;
      replace(lines.slice(at, end), `${label} ${names?.text}`, 'prefixes');
    }
    if (lines[end]?.body === '' && headingAt(end + 1)) merge(lines[end] as Line, 'prefixes');
  }
}

/** Indentation for the branches, a slash after each directory, and neighbouring leaves on one line. */
function foldTree(lines: readonly Line[]): void {
  const nodes = lines.map((line) => {
    return { line, name: TREE_ROW.exec(line.body)?.[3] ?? '', depth: treeDepth(line.body) + 1 };
  });
  const parents: Line[] = [];
  const leaves = nodes.map((node, at) => {
    const isParent = (nodes[at + 1]?.depth ?? 0) > node.depth;
    const parent = parents[node.depth - 1];
    node.line.needs = parent && [parent];
    parents[node.depth] = node.line;
    if (!isParent && !/\s/.test(node.name)) return node;
    const name = /\s/.test(node.name) && !/[\])]$/.test(node.name) ? JSON.stringify(node.name) : node.name;
    rewrite(node.line, `${' '.repeat(node.depth)}${name}${isParent && !name.includes('/') ? '/' : ''}`, 'prefixes');
    return undefined;
  });
  for (const run of runsOf(leaves, (leaf) => leaf?.depth) as (typeof nodes)[]) {
    joinNames(run, ' '.repeat(run[0]?.depth ?? 0));
  }
}

function foldPaths(rows: readonly PathRow[], joinsBareNames: boolean): void {
  const located = rows.filter(({ path }) => path !== 'total');
  const { directory, note } = sharedDirectory(located.map(({ path }) => path));
  const named = located.map(({ line, lead, path, trail }) => {
    const local = path.slice(directory.length);
    const nameAt = local.lastIndexOf('/', local.length - 2) + 1;
    return {
      line,
      lead: lead.replace(/: +$/, ': '),
      folder: local.slice(0, nameAt),
      name: local.slice(nameAt),
      trail: trail.replace(/ +/g, ' '),
    };
  });
  for (const run of runsOf(named, ({ line, lead, folder, trail }) =>
    trail || (lead + folder === '' && !joinsBareNames) || /\d[ \t]$/.test(lead.replace(/mode \d+ /, ''))
      ? line
      : lead + folder,
  )) {
    const [{ line, lead, folder, name, trail }] = run as [(typeof named)[number]];
    if (run.length === 1) rewrite(line, `${lead}${folder}${name}${trail}`, 'prefixes');
    else joinNames(run, folder ? `${lead}${folder}: ` : lead);
  }
  const [first] = shownOf(located.map(({ line }) => line));
  if (!note || !first) return;
  rewrite(first, note + first.text, 'prefixes');
  first.pinned = true;
}

function joinNames(rows: readonly { line: Line; name: string }[], prefix: string): void {
  for (let at = 0; at < rows.length; at += MAX_JOINED) {
    const joined = rows.slice(at, at + MAX_JOINED);
    replace(
      joined.map(({ line }) => line),
      prefix + joined.map(({ name }) => name).join(' '),
      'prefixes',
    );
  }
}

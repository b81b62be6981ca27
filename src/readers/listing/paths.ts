// Rows that each spell out a path, as find, plain ls and git status print them.
import { groupBy } from '../../group-by.js';
import type { Block } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { runsOf } from '../../runs-of.js';
import { rowOf, whole } from '../blocks.js';
import { folderOf, sharedFolder } from '../shared-folder.js';
import { quoted } from './entries.js';
import { type Folder, folderBlocks, newFolder } from './folders.js';
import type { PathRow } from './rows.js';

/** The states of a file that a merge left unresolved. */
const CONFLICT = /both \w+:|by (?:us|them):|^(?:U.|.U|AA|DD) /;
/** Names on one line. It keeps lines short enough for any host. */
const MAX_JOINED = 40;

/** `joinsBareNames` is false where a name without a folder may hold a space. */
export function pathBlocks(rows: readonly PathRow[], joinsBareNames: boolean): Block[] {
  const { folder: shared, heading } = sharedFolder(
    rows.map(({ path }) => path),
    rows[0]?.line as Line,
  );
  const local = rows.map((row) => ({ ...row, path: row.path.slice(shared.length) }));
  const blocks = [...groupBy(local, ({ lead }) => lead)].flatMap(([lead, own]): Block[] => {
    const root = treeOf(own, lead, joinsBareNames);
    if (!CONFLICT.test(lead)) return folderBlocks(root, heading, false);
    const all = own.map(({ line, path }) => rowOf([line], lead + path));
    return [
      {
        kind: 'conflicts',
        lines: own.map(({ line }) => line),
        heading,
        reason: 'they block the work',
        forms: [whole(all, 'needed')],
      },
    ];
  });
  return heading ? [heading, ...blocks] : blocks;
}

function treeOf(rows: readonly PathRow[], lead: string, joinsBareNames: boolean): Folder {
  const root = newFolder('', lead.replace(/ $/, ''), joinsBareNames || lead !== '');
  const folders = new Map([['', root]]);
  const folderAt = (path: string): Folder => {
    const known = folders.get(path);
    if (known) return known;
    const folder = newFolder(path.slice(folderOf(path).length), `${lead.replace(/: $/, ' in ')}${quoted(path)}:`);
    folders.set(path, folder);
    folderAt(folderOf(path)).folders.push(folder);
    return folder;
  };

  // Only neighbours share a line, so the order of the rows stays.
  const runs = runsOf([...rows.entries()], ([at, { line, path }]) => `${line.index - at} ${folderOf(path)}`);
  for (const run of runs.map((numbered) => numbered.map(([, row]) => row))) {
    const path = folderOf(run[0]?.path ?? '');
    const folder = folderAt(path);
    const nameOf = (row: PathRow): string => quoted(row.path.slice(path.length));
    for (const row of run) folder.entries.push({ lines: [row.line], count: 1, text: nameOf(row) });
    const step = folder.joins ? MAX_JOINED : 1;
    for (let at = 0; at < run.length; at += step) {
      const joined = run.slice(at, at + step);
      const start = path === '' ? lead : `${folder.label} `;
      const text = joined.length === 1 ? lead + joined[0]?.path : start + joined.map(nameOf).join(' ');
      folder.rows.push(
        rowOf(
          joined.map(({ line }) => line),
          text,
        ),
      );
    }
  }
  return root;
}

// When hundreds of files have hits, most are only named, each folder's on one line.
import { counted, mark } from '../../deliver/marks.js';
import { groupBy } from '../../group-by.js';
import type { Block, Form } from '../../model/block.js';
import { quoted } from '../listing/entries.js';
import { byPlace, sampleRow } from '../samples.js';
import { folderOf } from '../shared-folder.js';
import { LONGEST_WAIT, type RankedFile } from './file-block.js';
import { fileRows } from './rows.js';

/** With more hits, a file's name comes with their count instead of their line numbers. */
const MAX_NUMBERS = 3;

/** `src/db/ [hits in pool.ts:7,31 query.ts(14 hits)]` */
export function floodBlocks(files: readonly RankedFile[]): { block: Block; namesSize: number }[] {
  return [...groupBy(files, ({ frame }) => folderOf(frame.name))].map(([folder, own]) => {
    const lines = own.flatMap(({ hits }) => hits.map(({ line }) => line)).sort(byPlace);
    const names = own.map((file) => nameOf(file, folder)).join(' ');
    const formOf = (name: string, text: string): Form => ({
      name,
      tier: 'should',
      rows: [sampleRow(lines, `${folder} ${mark(text)}`.trimStart())],
    });
    const named = formOf('names', `hits in ${names}`);
    const all: Form = {
      name: 'whole',
      tier: 'may',
      get rows() {
        return own.flatMap(({ frame, hits }) => fileRows(frame, hits, []));
      },
    };
    const waits = new Array<Form>(LONGEST_WAIT).fill({ ...named, tier: 'may' });
    const block: Block = {
      kind: 'hits in a folder',
      lines,
      reason: 'other files have more telling hits',
      counts: { noun: 'file', items: own.map(({ frame }) => frame.first) },
      forms: [all, ...waits, named, formOf('count', `hits in ${counted(own.length, 'file')}`)],
    };
    return { block, namesSize: folder.length + names.length };
  });
}

function nameOf({ frame, hits }: RankedFile, folder: string): string {
  const matches = hits.filter(({ isContext }) => !isContext);
  const numbers = matches.flatMap(({ number }) => number ?? []);
  const name = quoted(frame.name.slice(folder.length));
  if (numbers.length > 0 && numbers.length <= MAX_NUMBERS) return `${name}:${numbers.join(',')}`;
  return matches.length > 1 ? `${name}(${matches.length} hits)` : name;
}

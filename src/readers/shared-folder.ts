import { mark } from '../deliver/marks.js';
import type { Block } from '../model/block.js';
import type { Line } from '../model/line.js';
import { folded, whole } from './blocks.js';

/** A shorter folder, or one that is said less often, costs less than the mark. */
const MIN_LENGTH = 10;
const MIN_SAVED_SIZE = 120;

/** The folder that all of `paths` are under, with the heading that says so before `first`, when that is shorter. */
export function sharedFolder(paths: readonly string[], first: Line): { folder: string; heading?: Block } {
  let folder = folderOf(paths[0] ?? '');
  for (const path of paths) while (folder && !folderOf(path).startsWith(folder)) folder = folderOf(folder);
  if (folder.length < MIN_LENGTH || (paths.length - 1) * folder.length < MIN_SAVED_SIZE) return { folder: '' };

  const note = { ...folded([], mark(`the next ${paths.length} paths are under ${folder}`), 'prefixes'), before: first };
  return {
    folder,
    heading: { kind: 'folder', lines: [], reason: 'every path is under it', forms: [whole([note], 'should')] },
  };
}

/** `a/` for `a/b` and for `a/b/`. */
export const folderOf = (path: string): string =>
  path.length < 2 ? '' : path.slice(0, path.lastIndexOf('/', path.length - 2) + 1);

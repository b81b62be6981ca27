// A prefix that neighbouring lines share is said once, with the rest of each line indented below it.

import { mark } from '../../deliver/marks.js';
import { decodes, type Line, rewrite, shownOf } from '../lines.js';

const MIN_RUN = 3;
const MIN_PREFIX_LENGTH = 4;
const MIN_SAVED_PREFIX_SIZE = 24;
const MIN_DIRECTORY_LENGTH = 10;
const MIN_SAVED_SIZE = 120;

export function commonPrefix(a: string, b: string): string {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.slice(0, length);
}

/** `foldable` gives the start of a line that may be folded. */
export function foldPrefixes(lines: readonly Line[], foldable: (line: Line) => string): void {
  const shown = shownOf(lines);
  const heads = shown.map((line) => (decodes(line) && line.mechanism !== 'repeated-lines' ? foldable(line) : ''));
  for (let at = 0; at + MIN_RUN <= shown.length; ) {
    const shared = heads.slice(at, at + MIN_RUN).reduce(commonPrefix);
    // Only one space goes with the prefix: the rest is the line's own indentation.
    const prefix = /^.*(?:\S[ \t]|::|\/|\d[:.](?=\d*$))/.exec(shared)?.[0] ?? '';
    let end = at;
    // Half a package's name would be no help to the reader.
    const isLongEnough = prefix.trim().length >= Math.max(MIN_PREFIX_LENGTH, shown[at]?.lane.trim().length ?? 0);
    while (isLongEnough && heads[end]?.startsWith(prefix)) end++;
    if ((end - at - 1) * prefix.length < MIN_SAVED_PREFIX_SIZE) {
      at++;
      continue;
    }
    const run = shown.slice(at, end);
    const suffix = run.every(({ text }, index) => text === heads[at + index])
      ? sharedEnding(run.map(({ text }) => text.slice(prefix.length)))
      : '';
    const heading = /\s$/.test(prefix) && !suffix ? prefix.trimEnd() : `${prefix}…${suffix}`;
    for (const [index, line] of run.entries()) {
      rewrite(
        line,
        `${index === 0 ? `${heading}\n` : ''} ${line.text.slice(prefix.length, line.text.length - suffix.length)}`,
        'prefixes',
      );
    }
    at = end;
  }
}

/** The last words that all the texts share. */
function sharedEnding(texts: readonly string[]): string {
  let ending = /(?: [^\s\d]+){1,3}\r?$/.exec(texts[0]?.slice(-40) ?? '')?.[0] ?? '';
  while (ending && !texts.every((text) => text.endsWith(ending) && text !== ending))
    ending = ending.replace(/^ \S+\r?/, '');
  return ending;
}

/** The directory that all the paths are under, with the mark that says so, when saying it once is shorter. */
export function sharedDirectory(paths: readonly string[]): { directory: string; note: string } {
  const shared = paths.reduce(commonPrefix, paths[0] ?? '');
  const shortest = paths.reduce((length, path) => Math.min(length, path.length), shared.length + 1);
  const directory = shared.slice(0, shared.lastIndexOf('/', shortest - 2) + 1);
  const pays = directory.length >= MIN_DIRECTORY_LENGTH && (paths.length - 1) * directory.length >= MIN_SAVED_SIZE;
  return pays
    ? { directory, note: `${mark(`the next ${paths.length} paths are under ${directory}`)}\n` }
    : { directory: '', note: '' };
}

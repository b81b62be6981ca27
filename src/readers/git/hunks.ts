// Finds each file's header and hunks in a diff of git's.
import type { Row } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { runsOf } from '../../runs-of.js';
import { shortened } from '../blocks.js';

export interface FileDiff {
  header: readonly Line[];
  hunks: readonly Line[];
}

const FILE_START = /^diff --(?:git|cc|combined) /;
const HEADER =
  /^(?:index |--- |\+\+\+ |(?:new|deleted) file mode |(?:old|new) mode |(?:dis)?similarity index |(?:rename|copy) (?:from|to) |Binary files )/;
export const HUNK_START = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
/** The unchanged lines that stay at each end of a hunk. */
const KEPT_CONTEXT = 1;

export function fileDiffsIn(lines: readonly Line[]): FileDiff[] {
  const files: FileDiff[] = [];
  for (let start = 0; start < lines.length; start++) {
    if (!FILE_START.test(lines[start]?.body ?? '')) continue;
    let hunksAt = start + 1;
    while (HEADER.test(lines[hunksAt]?.body ?? '')) hunksAt++;
    const end = endOfHunks(lines, hunksAt);
    files.push({ header: lines.slice(start, hunksAt), hunks: lines.slice(hunksAt, end) });
    start = end - 1;
  }
  return files;
}

/** Hunks are read by their line counts, so that what follows them is not taken for context. */
export function endOfHunks(lines: readonly Line[], start: number): number {
  let owed = 0;
  let at = start;
  for (let line = lines[at]; line && !FILE_START.test(line.body); line = lines[++at]) {
    const { body } = line;
    const hunk = HUNK_START.exec(body);
    const isChange = /^[+-]/.test(body);
    if (hunk) owed = Number(hunk[2] ?? 1) + Number(hunk[4] ?? 1);
    // A combined diff has other counts, so it runs on to the last line with a sign.
    else if (body.startsWith('@@@')) owed = Number.POSITIVE_INFINITY;
    else if (isChange) owed--;
    else if (owed > 0 && /^ |^$/.test(body)) owed -= 2;
    else if (!body.startsWith('\\') && !(owed > 0 && goesOnAfterCut(lines[at + 1]))) break;
  }
  return at;
}

/** A host may have put a note in the place of some of a hunk's lines. */
const goesOnAfterCut = (next?: Line): boolean => /^[ +-]|^$/.test(next?.body ?? '');

/** Cuts the unchanged lines at both ends of each whole hunk, and keeps the numbers in its first line true. */
export function withLessContext(hunks: readonly Line[]): { rows: Row[]; dropped: Line[] } {
  let start: Line | undefined;
  const trimmed = runsOf(hunks, (line) => {
    if (HUNK_START.test(line.body)) start = line;
    return start ?? true;
  }).map(trimHunk);
  return { rows: trimmed.flatMap(({ rows }) => rows), dropped: trimmed.flatMap(({ dropped }) => dropped) };
}

function trimHunk(hunk: readonly Line[]): { rows: readonly Row[]; dropped: Line[] } {
  const [first, ...body] = hunk as [Line, ...Line[]];
  const [numbers = '', ...counts] = HUNK_START.exec(first.text) ?? [];
  const [oldStart = 0, oldCount, newStart = 0, newCount] = counts.map((count) => Number(count ?? 1));
  const count = (signs: RegExp): number => body.filter(({ text }) => signs.test(text)).length;
  const isWhole = count(/^[ -]/) === oldCount && count(/^[ +]/) === newCount && count(/^[ +-]/) === body.length;
  const isChange = ({ text }: Line): boolean => !text.startsWith(' ');
  if (!isWhole || !body.some(isChange)) return { rows: hunk, dropped: [] };

  const from = Math.max(0, body.findIndex(isChange) - KEPT_CONTEXT);
  const to = body.findLastIndex(isChange) + 1 + KEPT_CONTEXT;
  const dropped = [...body.slice(0, from), ...body.slice(to)];
  if (dropped.length === 0) return { rows: hunk, dropped };
  const ranges = `@@ -${oldStart + from},${oldCount - dropped.length} +${newStart + from},${newCount - dropped.length} @@`;
  const start = shortened([first, ...dropped], ranges + first.text.slice(numbers.length), 'diff-context');
  return { rows: [start, ...body.slice(from, to)], dropped };
}

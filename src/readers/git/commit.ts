// The forms of one commit: whole, with the start of its message and its largest changes, or with only its subject.
import { counted, mark } from '../../deliver/marks.js';
import type { Block, Form, Rewrite, Row, Tier } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { isSliver } from '../../select/sliver.js';
import { folded, rowOf } from '../blocks.js';
import { diffstatRow } from '../listing/rows.js';
import { byPlace, sampleRow, samplesOf } from '../samples.js';

/**
 * What a commit is in its history.
 * - `asked for`: it is alone, or its diff follows.
 * - `one of few`: the history is short, and was probably asked for by its range.
 */
export type Standing = 'asked for' | 'one of few' | 'one of many';

export const FIELD = /^(?:Merge|Author|Date): /;
export const TOTAL = /^[|\\/ ]* \d+ files? changed\b/;
const STAT_ROW = /^(?:[|\\/][|\\/ ]*)? \S.* \| +(?:\d|Bin\b)/;
const STATUS_ROW = /^[ACDMRT]\d*\t|^ (?:create|delete) mode \d|^ rename .*\(\d+%\)$/;
/** What `--numstat` and `--raw` print. */
const PLUMBING_ROW = /^[\d-]+\t[\d-]+\t\S|^:+\d{6} \d{6} /;
export const isFileRow = (body: string): boolean => [STAT_ROW, STATUS_ROW, PLUMBING_ROW].some((row) => row.test(body));
/** What `--name-only` prints. Without git's own header, only a slash or an extension tells it from a subject. */
const NAME_ROW = /^[^\s:]+$/;
/** Below a header, the subject is indented, also beside a graph. Mercurial labels it. */
const SUBJECT = /^[| ]* {4}\S|^summary:/;

/** What a commit's short form keeps. */
const SHORT = { messageLines: 12, files: 20 };

/** `hasHeader` is false in a format whose first line holds the subject. */
export function commitBlock(lines: readonly Line[], standing: Standing, hasHeader: boolean): Block {
  const header = lines.slice(0, endOfHeader(lines));
  const rest = lines.slice(header.length);
  const isFile = ({ body }: Line): boolean =>
    isFileRow(body) || (NAME_ROW.test(body) && (header.length > 1 || /[./]\w/.test(body)));
  // The files with the largest changes say most about a commit.
  const files = rest.filter(isFile).sort((a, b) => changeOf(b) - changeOf(a));
  const message = withoutBlankEnd(rest.filter((line) => !isFile(line) && !TOTAL.test(line.body)));

  const rowsWith = (messageLines: number, fileCount: number): Row[] => {
    const marks = [
      ...hiding(message.slice(messageLines), 'message line'),
      ...hiding(files.slice(fileCount).sort(byPlace), fileCount > 0 ? 'more file' : 'file'),
    ];
    const hidden = new Set(marks.flatMap((row) => row.lines));
    return [...headerRows(header), ...rest.filter((line) => !hidden.has(line)).map(squeezed), ...marks];
  };
  const formWith = (name: string, tier: Tier, messageLines: number, fileCount: number): Form => ({
    name,
    tier,
    get rows() {
      return rowsWith(messageLines, fileCount);
    },
  });

  const all = formWith('whole', 'may', message.length, files.length);
  const commit = { kind: 'commit', lines };
  if (standing === 'asked for') {
    const rowsOf = (shown: readonly Line[]): Row[] => rowsWith(message.length, shown.length);
    const samples = samplesOf({ items: files, linesOf: (line) => [line], rowsOf, least: SHORT.files });
    const forms = [all, ...samples, formWith('message', 'must', message.length, SHORT.files)] as const;
    return { ...commit, reason: 'it was asked for, and its message is prose', forms };
  }
  const short = formWith('short', 'may', SHORT.messageLines, SHORT.files);
  if (standing === 'one of many')
    return { ...commit, reason: 'the first commits of a long history come first', forms: [all, short] };
  const subjectEnd = hasHeader ? message.findIndex(({ body }) => SUBJECT.test(body)) + 1 || SHORT.messageLines : 0;
  return {
    ...commit,
    reason: 'every commit of a short history is named',
    forms: [all, short, formWith('subject', 'should', subjectEnd, 0)],
  };
}

/** The mark stands after the last of its lines, so mostly after those of its kind that are shown. */
function hiding(lines: readonly Line[], noun: string): Rewrite[] {
  if (isSliver(lines)) return [];
  return [{ ...sampleRow(lines, mark(`${counted(lines.length, noun)} omitted`)), after: lines.at(-1) }];
}

function endOfHeader(lines: readonly Line[]): number {
  let end = 1;
  while (FIELD.test(lines[end]?.body ?? '')) end++;
  return end > 1 && lines[end]?.body === '' ? end + 1 : end;
}

/** The hash, the author and the date on one line. */
function headerRows(header: readonly Line[]): readonly Row[] {
  if (header.length === 1) return header;
  const text = header.map((line) => line.text.replace(/^(?:Author|Date): +/, '')).join(' ');
  return [folded(header, text.trimEnd(), 'padding')];
}

function squeezed(line: Line): Row {
  const row = line.text === line.body ? diffstatRow(line) : undefined;
  return row ? rowOf([line], row.lead + row.path + row.trail) : line;
}

const changeOf = (line: Line): number => Number(/(?: \| +|^(?=\d+\t))(\d+)/.exec(line.body)?.[1] ?? 0);

const withoutBlankEnd = (lines: readonly Line[]): Line[] =>
  lines.slice(0, lines.findLastIndex(({ body }) => body !== '') + 1);

// Search hits: each path once. When it must select, text goes first, then line numbers, and file names last.

import { counted, mark } from '../../deliver/marks.js';
import { sharedDirectory } from '../folds/prefixes.js';
import { foldTerminal } from '../folds/terminal.js';
import { decodes, type Line, merge, omit, rewrite, runsOf, shownSize } from '../lines.js';
import { fairShare } from '../long-lines.js';
import { choose } from '../select.js';
import { withoutNumbers } from '../signals.js';
import { budgetOf, type Job, type Span } from '../span.js';
import { cutIfHuge } from './answer.js';
import { shortenHit } from './hit-text.js';
import { type Hit, readHits, soughtWords } from './hits.js';
import { foldListing } from './listing.js';

const MIN_UNNUMBERED_SIZE = 12_000;
/** Names and line numbers may stretch the budget this far. */
const STRETCH = 3;
/** Text is dropped only when that saves a good part of it. */
const SELECT_ABOVE = 1.2;
const DEFINITION =
  /^\W*\d*[:-]?\s*(?:(?:pub(?:\(\w+\))?|export|default|async|static|public|private|abstract)\s+)*(?:fn|def|func|function|class|struct|enum|trait|impl|interface|type|const)\b/;

/** Neighbouring hits in one file. A `--` between two groups of context is a hit without a number. */
type FileHits = Hit[];

export function reduceSearch(span: Span, job: Job): void {
  const { lines, parts } = span;
  if (lines.some(({ text }) => text.startsWith('\x1b')))
    foldTerminal(lines, { ...job, allows: (mechanism) => mechanism === 'terminal-codes' && job.allows(mechanism) });
  const words = soughtWords(parts);
  const hits = readHits(lines, parts, false).map((hit, at) =>
    shortenHit(lines[at] as Line, hit && decodes(hit.line) ? hit : undefined, words, job),
  );
  const keepsFileNames = shownSize(lines) < MIN_UNNUMBERED_SIZE || hits.some((hit) => hit?.isContext);
  const files = groupByFile(lines, keepsFileNames ? hits.map(withFileName) : hits);
  const grouped = new Set(files.flat().map(({ line }) => line));

  const unread = runsOf(lines, (line) => !grouped.has(line));
  if (job.call.kind === 'search') for (const run of unread) foldListing(run, parts, job);
  for (const run of unread) cutIfHuge({ ...span, lines: run }, job);
  if (job.allows('prefixes')) writeFiles(files, span, job);
}

/** A hit without a number is hard to tell from its neighbour, and context would look like a diff: only the directory folds. */
function withFileName(hit: Hit | undefined): Hit | undefined {
  if (!hit || hit.number !== undefined) return hit;
  const nameAt = hit.path.lastIndexOf('/') + 1;
  return { ...hit, path: hit.path.slice(0, nameAt), rest: ` ${hit.path.slice(nameAt)}${hit.rest}` };
}

function groupByFile(lines: readonly Line[], hits: readonly (Hit | undefined)[]): FileHits[] {
  const files: FileHits[] = [];
  let last: Hit | undefined;
  for (const [at, line] of lines.entries()) {
    const hit = hits[at];
    if (!hit && last && line.body === '--') {
      files.at(-1)?.push({ line, path: last.path, number: undefined, isContext: true, rest: '--' });
      continue;
    }
    // Numbers that do not rise mean another search, or a colon in the file's name.
    const continues =
      hit &&
      last?.path === hit.path &&
      (hit.number === undefined ? last.number === undefined : hit.number > (last.number ?? hit.number));
    if (hit && continues) files.at(-1)?.push(hit);
    else if (hit) files.push([hit]);
    last = hit;
  }
  return files;
}

/** Whether no other line stands among the hits. */
function isUnbroken(files: readonly FileHits[]): boolean {
  const hits = files.flat();
  return (hits.at(-1)?.line.number ?? 0) - (hits[0]?.line.number ?? 0) === hits.length - 1;
}

function writeFiles(files: readonly FileHits[], span: Span, job: Job): void {
  const paths = files.flatMap(([hit]) => hit?.path || []);
  const { directory, note } =
    paths.length === files.length && isUnbroken(files) ? sharedDirectory(paths) : { directory: '', note: '' };
  const { soft, hard } = budgetOf(span, job, 'search', STRETCH);
  // Asking for context is close to asking for the file.
  const limit = soft * SELECT_ABOVE * (files.some((hits) => hits.some(({ isContext }) => isContext)) ? 2 : 1);
  const namesSize = paths.reduce((size, path) => size + path.length - directory.length + 12, 0);
  const textSize = files.flat().reduce((size, { rest }) => size + rest.length + 1, 0);
  const selects = job.allows('ranking') && (textSize > limit || namesSize + textSize > hard);
  const numbersSizes = selects ? files.map((hits) => numberList(hits).length) : [];
  const numbersSize = numbersSizes.reduce((total, size) => total + size, 0);
  const withText = selects
    ? chooseText(files, Math.min(limit / SELECT_ABOVE, hard - namesSize - numbersSize))
    : undefined;
  const maxNumbersSize = fairShare(numbersSizes, hard - namesSize);

  let used = 0;
  for (const [at, hits] of files.entries()) {
    const path = hits[0]?.path.slice(directory.length) ?? '';
    used += path.length + 12;
    if (selects && used > hard) {
      omitFiles(files.slice(at));
      return;
    }
    const shown = hits.filter(({ line }) => withText?.has(line) ?? true);
    const hidden = hits.filter(({ line }) => withText?.has(line) === false);
    // A line without a path that follows a heading would be read as that file's.
    const next = span.lines[(hits.at(-1)?.line.number ?? 0) - (span.lines[0]?.number ?? 0) + 1] ?? span.next;
    const closes =
      next !== undefined &&
      next.body !== '' &&
      (files[at + 1]?.[0]?.line !== next || files[at + 1]?.[0]?.path === '') &&
      /^\s*\d/.test(next.body);
    writeFile({ path, note: at === 0 ? note : '', shown, hidden, maxNumbersSize, closes }, hits);
  }
}

interface FileForm {
  path: string;
  note: string;
  shown: Hit[];
  hidden: Hit[];
  maxNumbersSize: number;
  /** Ends with a blank line, so that what follows is not read as this file's. */
  closes: boolean;
}

function writeFile({ path, note, shown, hidden, maxNumbersSize, closes }: FileForm, hits: FileHits): void {
  const [first] = hits as [Hit];
  const matches = hidden.filter(({ isContext }) => !isContext);
  const numbers = numberList(matches);
  const listed =
    numbers.length <= maxNumbersSize
      ? numbers
      : numbers.slice(0, maxNumbersSize).replace(/ \S*$|^\S*$/, (end) => (end.startsWith(' ') ? ' …' : ''));
  const what =
    matches.length > 0
      ? counted(matches.length, shown.length > 0 ? 'more hit' : 'hit')
      : hidden.length > 0 && `${counted(hidden.length, 'line')} of context omitted`;
  const rest = what ? [mark(listed ? `${what} at ${listed}` : what)] : [];
  // Names under a directory's heading are indented.
  const textOf = ({ rest }: Hit): string =>
    first.number === undefined && (hits.length === 1 || path === '') ? rest.trimStart() : rest;
  const body = [...shown.map(textOf), ...rest];
  const separator = shown.length === 0 ? ' ' : first.number === undefined ? '' : shown[0]?.isContext ? '-' : ':';
  const heading = path === '' ? '' : body.length === 1 ? path + separator : `${path}\n`;
  const ending = closes && path !== '' && body.length > 1 ? '\n' : '';
  if (hidden.length > 0) {
    rewrite(first.line, `${note}${heading}${body.join('\n')}${ending}`, 'ranking', true);
    for (const { line } of hits.slice(1)) merge(line, 'ranking', true);
    return;
  }
  for (const [at, hit] of hits.entries()) {
    rewrite(
      hit.line,
      `${at === 0 ? note + heading : ''}${textOf(hit)}${at === hits.length - 1 ? ending : ''}`,
      'prefixes',
    );
  }
}

/** "3 7 12-15" */
function numberList(hits: readonly Hit[]): string {
  const numbers = hits.flatMap(({ number, isContext }) => (number === undefined || isContext ? [] : [number]));
  let at = 0;
  return runsOf(numbers, (number) => number - at++)
    .map((run) => (run.length > 2 ? `${run[0]}-${run.at(-1)}` : run.join(' ')))
    .join(' ');
}

/** Every file gets its first hits before any gets its tenth; definitions and new names come before their repeats. */
function chooseText(files: readonly FileHits[], size: number): Set<Line> {
  const seenNames = new Set<string>();
  const seenTexts = new Set<string>();
  const stand = new Map<Line, Line>();
  for (const hits of files) {
    let matches = 0;
    let contexts = 0;
    for (const { line, rest, isContext } of hits) {
      const text = withoutNumbers(rest.slice(0, 300)).replace(/\s+/g, '');
      const names = rest.slice(0, 300).match(/\b[A-Za-z]+(?:_|[A-Z\d])\w+/g) ?? [];
      const newNames = names.filter((name) => !seenNames.has(name)).length;
      for (const name of names) seenNames.add(name);
      const place = isContext ? 20 + Math.log2(1 + contexts++) : 3 * Math.log2(1 + matches++);
      const rank =
        60 -
        place +
        (DEFINITION.test(rest) ? 10 : 0) +
        (newNames > 0 ? 20 + 3 * Math.min(newNames, 3) : 0) -
        (seenTexts.has(text) ? 15 : 0) -
        Math.min(30, rest.length / 20);
      seenTexts.add(text);
      stand.set({ ...line, text: rest, rank: Math.max(1, rank) }, line);
    }
  }
  const chosen = choose([...stand.keys()], { soft: size, hard: size }, 0);
  return new Set([...chosen].map((line) => stand.get(line) as Line));
}

function omitFiles(files: readonly FileHits[]): void {
  let expected = -1;
  let gap = 0;
  const runs = runsOf(files, (hits) => {
    if (hits[0]?.line.number !== expected) gap++;
    expected = (hits.at(-1)?.line.number ?? 0) + 1;
    return gap;
  });
  for (const run of runs) {
    const hits = run.flat();
    for (const { line } of hits) omit(line, 'ranking');
    const [first] = hits as [Hit];
    first.line.gapHolds = `${counted(hits.filter(({ isContext }) => !isContext).length, 'hit')} in ${counted(new Set(hits.map(({ path }) => path)).size, 'file')}`;
  }
}

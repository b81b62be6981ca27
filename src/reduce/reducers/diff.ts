// Git diffs. Every changed line of a hand-written file stays; headers fold, and generated files are counted.

import { counted, mark } from '../../deliver/marks.js';
import { foldTerminal } from '../folds/terminal.js';
import { decodes, type Line, merge, omit, replace, rewrite, runsOf, shownSize } from '../lines.js';
import type { Job, Span } from '../span.js';

const FILE_START = /^diff --(?:git|cc|combined) /;
const HEADER =
  /^(?:index |--- |\+\+\+ |(?:new|deleted) file mode |(?:old|new) mode |(?:dis)?similarity index |(?:rename|copy) (?:from|to) |Binary files )/;
const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const GENERATED =
  /(?:^|\/)(?:(?:Cargo|yarn|poetry|uv|pdm|bun|deno|composer|Gemfile|Pipfile|Podfile|pubspec|flake|mix|pixi)\.lock|package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|[^/]+\.(?:min\.(?:js|css)|(?:js|css)\.map))$/;
/** A smaller change to a generated file is often the very thing that the agent is checking. */
const MIN_GENERATED_SIZE = 1500;
/** Below this a diff stays a patch that applies. */
const MIN_FILES_TO_FOLD = 2;
const MIN_SIZE_TO_TRIM = 3000;
const KEPT_CONTEXT = 1;

export const startsDiff = (line: Line): boolean => FILE_START.test(line.body);

interface FileDiff {
  header: Line[];
  hunks: Line[];
}

/** Reads one file's diff from `start`. Hunks are read by their line counts, so content is never taken for a header. */
export function readFileDiff(lines: readonly Line[], start: number): FileDiff {
  let at = start + 1;
  while (HEADER.test(lines[at]?.body ?? '')) at++;
  const header = lines.slice(start, at);
  let owed = 0;
  for (let line = lines[at]; line && !startsDiff(line); line = lines[++at]) {
    const hunk = HUNK.exec(line.body);
    if (hunk) owed = Number(hunk[2] ?? 1) + Number(hunk[4] ?? 1);
    // A combined diff has other counts, and a host may have cut lines out: both run on to the last line with a sign.
    else if (line.body.startsWith('@@@')) owed = Number.POSITIVE_INFINITY;
    else if (owed > 0 && /^[ +-]|^$/.test(line.body)) owed -= /^[+-]/.test(line.body) ? 1 : 2;
    else if (!/^[+\\-]/.test(line.body) && !(owed > 0 && /^[ +-]/.test(lines[at + 1]?.body || ' '))) break;
  }
  return { header, hunks: lines.slice(start + header.length, at) };
}

export function reduceDiff({ lines, parts }: Span, job: Job): void {
  // Codes are the tool's only if it coloured the header too; otherwise they are the file's.
  if (lines[0]?.text.startsWith('\x1b'))
    foldTerminal(lines, { ...job, allows: (mechanism) => mechanism !== 'redraws' && job.allows(mechanism) });
  const files: FileDiff[] = [];
  for (let at = 0; at < lines.length; ) {
    const file = readFileDiff(lines, at);
    files.push(file);
    at += file.header.length + file.hunks.length;
  }
  const asked = parts.flatMap(({ argv }) => argv);
  const trimsContext =
    job.call.kind === 'shell' &&
    job.allows('diff-context') &&
    job.allows('prefixes') &&
    shownSize(lines) > MIN_SIZE_TO_TRIM &&
    !asked.some((word) => /^-U|^-W$|^--(?:unified|function-context)/.test(word));
  for (const { header, hunks } of files) {
    const path = /^diff --git a\/(.+) b\/\1$/.exec(header[0]?.body ?? '')?.[1];
    if (!path) continue;
    const wasAskedFor = asked.some((word) => word.endsWith(path.slice(path.lastIndexOf('/') + 1)));
    if (GENERATED.test(path) && !wasAskedFor && shownSize(hunks) > MIN_GENERATED_SIZE && job.allows('generated-files'))
      countChanges(hunks);
    const trimmed = trimsContext ? trimContext(hunks) : 0;
    if (job.allows('prefixes') && (files.length >= MIN_FILES_TO_FOLD || trimmed))
      foldHeader(
        header,
        job.allows('diff-headers'),
        trimmed ? `${path}, without ${counted(trimmed, 'context line')}` : path,
      );
  }
}

function countChanges(hunks: readonly Line[]): void {
  const count = (sign: string): number => hunks.filter(({ body }) => body.startsWith(sign)).length;
  for (const line of hunks) omit(line, 'generated-files');
  if (hunks[0]) hunks[0].gapHolds = `changes to a generated file (+${count('+')} -${count('-')})`;
}

/** Cuts the unchanged lines at both ends of each whole hunk, and keeps its header's numbers true. Returns how many it cut. */
function trimContext(hunks: readonly Line[]): number {
  let header: Line | undefined;
  let trimmed = 0;
  for (const [first, ...body] of runsOf(hunks, (line) => (header = HUNK.test(line.body) ? line : header)) as [
    Line,
    ...Line[],
  ][]) {
    const [numbers = '', ...counts] = HUNK.exec(first.text) ?? [];
    const [oldStart = 0, oldCount, newStart = 0, newCount] = counts.map((count) => Number(count ?? 1));
    const count = (signs: RegExp): number => body.filter(({ text }) => signs.test(text)).length;
    if (
      count(/^[ -]/) !== oldCount ||
      count(/^[ +]/) !== newCount ||
      count(/^[ +-]/) !== body.length ||
      !body.every(({ state }) => state === 'shown')
    )
      continue;
    const before = Math.max(0, body.findIndex(({ text }) => !text.startsWith(' ')) - KEPT_CONTEXT);
    const after = Math.max(0, body.length - 1 - body.findLastIndex(({ text }) => !text.startsWith(' ')) - KEPT_CONTEXT);
    const cut = before + after;
    if (cut === 0 || !decodes(first)) continue;
    rewrite(
      first,
      first.text.replace(
        numbers,
        `@@ -${oldStart + before},${oldCount - cut} +${newStart + before},${newCount - cut} @@`,
      ),
      'diff-context',
      true,
    );
    for (const line of [...body.slice(0, before), ...body.slice(body.length - after)])
      merge(line, 'diff-context', true);
    trimmed += cut;
  }
  return trimmed;
}

/** One mark for the three lines that repeat the path. Without them the text is plainly not a patch. */
function foldHeader(header: readonly Line[], dropsIndex: boolean, what: string): void {
  const kept = header
    .slice(1)
    .filter(({ body }) => !/^(?:---|\+\+\+) /.test(body) && !(dropsIndex && body.startsWith('index ')));
  replace(
    header,
    [mark(`diff of ${what}`), ...kept.map(({ body }) => body)].join('\n'),
    dropsIndex ? 'diff-headers' : 'prefixes',
    dropsIndex,
  );
}

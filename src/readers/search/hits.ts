// Reads the lines of a search into hits.
import type { Line } from '../../model/line.js';
import type { Part } from '../../model/part.js';
import { findFlag } from '../../plan/flags.js';

export interface Hit {
  line: Line;
  /** Empty where one file was searched, or under the tool's own heading. */
  path: string;
  number?: number;
  isContext: boolean;
  /** Where the line goes on after its path: at its number, or else at the separator. */
  restAt: number;
}

/** What the command line says about the look of the hits. A host's own search tool may print anything. */
export interface HitFormat {
  paths: boolean;
  /** Some hits come without a path. */
  bare: boolean;
  numbers: boolean;
  context: boolean;
  /** A file's path stands on a line of its own, above its hits. */
  headings: boolean;
}

const NUMBERED = /^((?:[A-Za-z]:)?[^\s:][^:\t]*?):(\d+):/;
const UNNUMBERED = /^(?=[^\s:]*[/.])([^\s:]*[^\s:\d]):/;
/** What code has and a file's name rarely does, or a number alone. */
const NOT_A_PATH = /\s\s|[=;"]|\(.*\s|^\d+$/;
/** Hosts' own search tools write "L12:" and "  Line 12:". */
const BARE = /^(?:L| {2}Line )?(\d+)([:-])/;
/** `2026-03-30-notes.md` and `001-init.sql` are no lines 2026 and 1 of context. */
const NAME_OF_DIGITS = /^(?:\d{4}-\d\d|0\d)/;
/** With fewer numbered matches than one in this many lines, the numbers are the text's own. */
const MAX_LINES_PER_MATCH = 120;

const HEADING_FLAGS = '--heading --pretty --group';
const NUMBER_FLAGS = '-n --line-number --heading --pretty';
const CONTEXT_FLAGS = '-A -B -C --after-context --before-context --context -1 -2 -3 -4 -5';
/** These number their hits unasked. */
const NUMBERING_PROGRAMS = ['ag', 'ack'];

export function formatOf(parts: readonly Part[]): HitFormat {
  const asks = (wanted: string) => (part: Part) =>
    part.textTool !== 'search' || findFlag(part.flags, wanted) !== undefined;
  const mayBeOneFile = (part: Part): boolean => part.textTool !== 'search' || part.files?.length === 1;
  return {
    paths: parts.some(printsPaths),
    bare: parts.some((part) => !printsPaths(part) || mayBeOneFile(part)),
    numbers: parts.some((part) => asks(NUMBER_FLAGS)(part) || NUMBERING_PROGRAMS.includes(part.words?.[0] ?? '')),
    context: parts.some(asks(CONTEXT_FLAGS)),
    headings: parts.every(({ flags }) => findFlag(flags, HEADING_FLAGS)),
  };
}

/** A search of one named file prints no paths, so whatever looks like one there is the file's text. */
function printsPaths({ textTool, words: [program = ''] = [], flags, files = [] }: Part): boolean {
  if (textTool !== 'search') return true;
  if (findFlag(flags, `-h --no-filename --nofilename ${HEADING_FLAGS}`)) return false;
  if (program === 'git' || files.length !== 1 || findFlag(flags, '-H --with-filename')) return true;
  const [file = ''] = files;
  const recurses = !program.endsWith('grep') || findFlag(flags, '-r -R --recursive') !== undefined;
  return /[*?{$]/.test(file) || (recurses && !/\w\.\w+$/.test(file));
}

/** For each line, its hit, if it has a path or a number. */
export function readHits(lines: readonly Line[], format: HitFormat): (Hit | undefined)[] {
  const numbered = lines.map(({ body }) => (format.paths && format.numbers ? numberedPath(body, format) : null));
  const hasNumbers = !format.paths || numbered.filter(Boolean).length * MAX_LINES_PER_MATCH > lines.length;
  const matches = hasNumbers ? numbered : lines.map(({ body }) => UNNUMBERED.exec(body));
  const matchedFiles = new Set(matches.flatMap((match) => match?.[1] ?? []));
  const skip = hasNumbers ? 1 : 0;

  return lines.map((line, at): Hit | undefined => {
    for (const dash of format.context ? line.body.matchAll(hasNumbers ? /-(\d+)(?=-)/g : /-/g) : []) {
      const path = matchedFile(line.body.slice(0, dash.index), matchedFiles);
      if (path) return { line, path, number: numberOf(dash[1]), isContext: true, restAt: dash.index + skip };
    }
    const [, path, number] = matches[at] ?? [];
    if (path) return { line, path, number: numberOf(number), isContext: false, restAt: path.length + skip };
    const bare = bareNumber(line.body, format);
    return bare ? { line, path: '', number: numberOf(bare[1]), isContext: bare[2] === '-', restAt: 0 } : undefined;
  });
}

const numberOf = (digits?: string): number | undefined => (digits === undefined ? undefined : Number(digits));

function numberedPath(body: string, format: HitFormat): RegExpExecArray | null {
  const match = bareNumber(body, format) ? null : NUMBERED.exec(body);
  return match && !NOT_A_PATH.test(match[1] ?? '') ? match : null;
}

function bareNumber(body: string, { bare, numbers, context }: HitFormat): RegExpExecArray | null {
  const match = bare && numbers ? BARE.exec(body) : null;
  if (match?.[2] === ':') return match;
  return context && !NAME_OF_DIGITS.test(body) ? match : null;
}

/** The matched file that a context line's path names. Some hosts shorten only the paths of matches. */
function matchedFile(path: string, files: ReadonlySet<string>): string | undefined {
  if (files.has(path)) return path;
  for (let at = path.startsWith('/') ? 0 : -1; at >= 0; at = path.indexOf('/', at + 1)) {
    if (files.has(path.slice(at + 1))) return path.slice(at + 1);
  }
  return undefined;
}

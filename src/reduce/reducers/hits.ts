// Reads search output into hits, and finds what the search was for.
import type { Part } from '../../model/part.js';
import { findFlag } from '../../plan/flags.js';
import { type Line, plainText } from '../lines.js';

export interface Hit {
  line: Line;
  /** Empty where one file was searched, or under the tool's own heading. */
  path: string;
  number: number | undefined;
  isContext: boolean;
  /** The line after its path: the number, the separator and the text. */
  rest: string;
}

const NUMBERED = /^((?:[A-Za-z]:)?[^\s:][^:\t]*?):(\d+):/;
const UNNUMBERED = /^(?=[^\s:]*[/.])([^\s:]*[^\s:\d]):/;
/** Under a heading, or in one file. Hosts' own search tools write "L12:" and "  Line 12:". */
const BARE = /^(?:L| {2}Line )?(\d+)([:-])/;
/** With fewer numbered matches than one in this many lines, the numbers are the text's own. */
const MAX_LINES_PER_MATCH = 120;

const NUMBER_FLAGS = ['-n', '--line-number', '--heading', '--pretty'];
const CONTEXT_FLAGS = [
  '-A',
  '-B',
  '-C',
  '--after-context',
  '--before-context',
  '--context',
  '-1',
  '-2',
  '-3',
  '-4',
  '-5',
];

/** A host's own search tool has no flags to go by, so it may print anything. */
const asksFor = ({ textTool, flags }: Part, wanted: readonly string[]): boolean =>
  textTool !== 'search' || findFlag(flags, wanted) !== undefined;

/** A search of one named file prints no paths, so whatever looks like one there is the file's text. */
function printsPaths({ textTool, words, flags, files = [] }: Part): boolean {
  if (textTool !== 'search' || words?.[0] === 'git') return true;
  if (findFlag(flags, '-h --no-filename --heading')) return false;
  if (findFlag(flags, '-H --with-filename') || files.length > 1) return true;
  const recurses = words?.[0] !== 'grep' || findFlag(flags, '-r -R --recursive') !== undefined;
  return /[*?{$]/.test(files[0] ?? '*') || (recurses && !/\w\.\w+$/.test(files[0] ?? ''));
}

/** For each line, its hit. `strict` accepts only a path with a line number, which is hard to take for anything else. */
export function readHits(lines: readonly Line[], parts: readonly Part[], strict: boolean): (Hit | undefined)[] {
  const withPaths = parts.length === 0 || parts.some(printsPaths);
  const withNumbers = parts.length === 0 || parts.some((part) => asksFor(part, NUMBER_FLAGS));
  const withContext = parts.some((part) => asksFor(part, CONTEXT_FLAGS));
  const withBare = parts.some((part) => !printsPaths(part) || (part.files?.length ?? 1) === 1);
  const bareIn = (body: string): RegExpExecArray | null => {
    const bare = withNumbers && withBare ? BARE.exec(body) : null;
    return bare?.[2] === ':' || withContext ? bare : null;
  };
  const numbered = lines.map(({ body }) => {
    const match = withPaths && withNumbers && !bareIn(body) ? NUMBERED.exec(body) : null;
    return match?.[1] && (/[/.]/.test(match[1]) || !strict) && !/\s\s|[=;"]|\(.*\s/.test(match[1]) ? match : null;
  });
  const hasNumbers = strict || !withPaths || numbered.filter(Boolean).length * MAX_LINES_PER_MATCH > lines.length;
  const matches = hasNumbers ? numbered : lines.map(({ body }) => UNNUMBERED.exec(body));
  const fileOf = contextFinder(matches.flatMap((match) => match?.[1] ?? []));

  return lines.map((line, at) => {
    const { body } = line;
    const hit = (path: string, restAt: number, number: string | undefined, isContext: boolean): Hit => {
      const text = line.text.startsWith(body.slice(0, restAt + 1)) ? line.text : plainText(line.text);
      return {
        line,
        path,
        number: number === undefined ? undefined : Number(number),
        isContext,
        rest: text.slice(restAt),
      };
    };
    for (const { index, 1: number } of withContext ? body.matchAll(hasNumbers ? /-(\d+)(?=-)/g : /-/g) : []) {
      const path = fileOf(body.slice(0, index));
      if (path) return hit(path, index + Number(hasNumbers), number, true);
    }
    const [, path, number] = matches[at] ?? [];
    if (path) return hit(path, path.length + Number(hasNumbers), number, false);
    const bare = strict ? null : bareIn(body);
    return bare ? hit('', 0, bare[1], bare[2] === '-') : undefined;
  });
}

/** Returns the matched file that a context line's path names. Some hosts shorten only the paths of matches. */
function contextFinder(paths: readonly string[]): (path: string) => string | undefined {
  const known = new Set(paths);
  return (path) => {
    if (known.has(path)) return path;
    if (!path.startsWith('/')) return undefined;
    for (let at = 0; at >= 0; at = path.indexOf('/', at + 1))
      if (known.has(path.slice(at + 1))) return path.slice(at + 1);
    return undefined;
  };
}

/** The plain words in a search's pattern, in lower case. The pattern itself is never run: it is in another dialect. */
export function soughtWords(parts: readonly Part[]): string[] {
  return parts.flatMap(({ argv, sought: patterns = argv.slice(1) }) => {
    return patterns.flatMap(
      (pattern) =>
        pattern
          .toLowerCase()
          .replace(/\\[a-z]|\[[^\]]*\]/g, ' ')
          .match(/[\w-]{3,}/g) ?? [],
    );
  });
}

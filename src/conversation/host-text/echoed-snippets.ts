import { diffArrays } from 'diff';
import type { Edit } from '../input.js';
import { plainText, type ShownLine, type Span, stretchesOf } from '../lines.js';
import { type Echo, holdsLines, lineRange } from './edits.js';

/** A receipt is no shorter than this. */
const MIN_ECHO = 150;
const MAX_COUNTED_CHANGES = 500;

/** The agent's own lines in the excerpts of the edited file that start at line `start`. The lines around them stay. */
export function echoedSnippets(lines: readonly ShownLine[], start: number, edits: readonly Edit[]): Echo[] {
  const texts = lines.map(plainText);
  const excerpts = stretchesOf(
    lines,
    { from: start, to: lines.length },
    (at) => !/^\.\.\.(?: |$)/.test(texts[at] ?? ''),
  );
  const echoes = excerpts.flatMap((excerpt) =>
    edits.flatMap((edit): Echo[] => {
      const own = ownLines(texts, excerpt, edit);
      if (!own || texts.slice(own.from, own.to).join('\n').length < MIN_ECHO) return [];
      const first = lines[own.from]?.number;
      const ranges = first === undefined ? [] : [lineRange(first, own.to - own.from)];
      return [{ ...own, hunks: 1, ranges, ...countChanges(edit, own) }];
    }),
  );
  let end = 0;
  return echoes
    .sort((a, b) => a.from - b.from)
    .filter(({ from, to }) => {
      if (from < end) return false;
      end = to;
      return true;
    });
}

function ownLines(texts: readonly string[], { from, to }: Span, { before, after }: Edit): Span | undefined {
  const excerpt = texts.slice(from, to);
  if (before === undefined && holdsLines(after, excerpt)) return { from, to };
  const joined = `\n${excerpt.join('\n')}\n`;
  const at = after === '' ? -1 : joined.indexOf(after);
  if (at < 0) return undefined;
  // A line that the edit fills only in part holds other text too, and stays.
  const linesBefore = (offset: number): number => joined.slice(0, offset).split('\n').length - 1;
  const first = linesBefore(Math.max(at - 1, 0));
  const last = linesBefore(at + after.length + (joined[at + after.length] === '\n' ? 1 : 0)) - 1;
  return first < last ? { from: from + first, to: from + last } : undefined;
}

function countChanges({ before, after }: Edit, { from, to }: Span): Pick<Echo, 'added' | 'removed'> {
  if (before === undefined) return { added: to - from };
  const [old = [], now = []] = [before, after].map((text) => (text === '' ? [] : text.replace(/\n$/, '').split('\n')));
  const parts = diffArrays(old, now, { maxEditLength: MAX_COUNTED_CHANGES }) ?? [];
  const same = parts.reduce((total, part) => total + (part.added || part.removed ? 0 : part.count), 0);
  return { added: now.length - same, removed: old.length - same };
}

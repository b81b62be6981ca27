// Blame: who last changed a run of lines is said once above them. The lines themselves are source.
import { mark } from '../../deliver/marks.js';
import type { Block, Row } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { runsOf } from '../../runs-of.js';
import { folded, whole } from '../blocks.js';
import type { Context, Finder, Reader } from '../reader.js';

/** For each program, a line's origin, its number if it has one, and what parts them from the text. */
const PREFIXES: Record<string, RegExp> = {
  git: /^([\^?*]?[\da-f]{6,64}\b.{0,300}?)[ \t](\d+)\) ?/,
  hg: /^( *(?:\S+ +)?[\da-f]+\+?(?: .{0,200}?)?)(?:: *(\d+))?:(?: |$)/,
  svn: /^( *(?:\d+|-) +\S+(?: \d{4}-\d\d-\d\d [^)]{0,60}\))?)() ?/,
};

interface Blamed {
  line: Line;
  origin: string;
  /** Its number and its text. */
  rest: string;
}

function blamedLine(line: Line, { parts }: Context): Blamed | undefined {
  const program = parts.find(({ output }) => output === 'blame')?.words?.[0] ?? '';
  const pattern = Object.hasOwn(PREFIXES, program) ? PREFIXES[program] : PREFIXES.git;
  const [prefix, origin = '', number] = pattern?.exec(line.text) ?? [];
  if (prefix === undefined) return undefined;
  const closed = program !== 'svn' && /[ \t]\(/.test(origin) ? origin.replace(/[ \t]\(/, ' ') : origin;
  return {
    line,
    origin: closed.replace(/\s+/g, ' ').trim(),
    rest: `${number ? `${number})` : '|'} ${line.text.slice(prefix.length)}`,
  };
}

export const blameReader: Reader = {
  type: 'blame',
  wrapping: 'own colour',
  read(lines, context) {
    const spelledOut = new Map<string, string>();
    const runs = runsOf(
      lines.map((line) => blamedLine(line, context)),
      (blamed) => blamed?.origin,
    ) as Blamed[][];
    const blocks = runs.map((run): Block => {
      const [{ origin, line: first }] = run as [Blamed];
      // A commit that comes again is known by its hash.
      const hash = /^\S*[\da-f]{6,}(?= )/.exec(origin)?.[0] ?? origin;
      const title = spelledOut.get(hash) === origin ? hash : origin;
      spelledOut.set(hash, origin);
      const heading = { ...folded([], mark(title), 'prefixes'), before: first };
      const rows: Row[] = run.map(({ line, rest }) => folded([line], rest, 'prefixes'));
      const own = run.map(({ line }) => line);
      return {
        kind: 'lines of a commit',
        lines: own,
        reason: 'they are source',
        forms: [whole([heading, ...rows], 'must')],
      };
    });
    return { blocks, budget: 'answer' };
  },
};

/** A commit's hash and a subject that holds `12)` look like one such line. */
const MIN_LINES = 3;

export const blameFinder: Finder = {
  reader: blameReader,
  find: (lines, context) =>
    runsOf(lines, (line) => blamedLine({ ...line, text: line.body }, context) !== undefined).filter(
      (run) => run.length >= MIN_LINES,
    ),
};

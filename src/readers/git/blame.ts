// Blame: who last changed a run of lines is said once above them. The lines themselves are source.
import { mark } from '../../deliver/marks.js';
import type { Block, Row } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { runsOf } from '../../runs-of.js';
import { folded, whole } from '../blocks.js';
import type { Context, Finder, Reader } from '../reader.js';

const GIT_ORIGIN = /[\^?*]?[\da-f]{6,64}\b.{0,300}?/.source;
/** For each program: a line's origin, and its number if it has one. With `-c`, git parts them by tabs, and puts no space after. */
const PREFIXES: Record<string, RegExp> = {
  git: new RegExp(`^(${GIT_ORIGIN})(?:\\t(\\d+)\\)| (\\d+)\\)(?: |$))`),
  hg: /^(.{1,200}?):(?: |$)/,
  svn: /^( *(?:\d+|-) +\S+(?: \d{4}-\d\d-\d\d [^)]{0,60}\))?)(?: |$)/,
};
/** With fewer lines to a commit than this, the headings are no shorter than the prefixes. */
const MIN_LINES_PER_RUN = 1.2;

interface Blamed {
  line: Line;
  origin: string;
  /** Its number and its text. */
  rest: string;
}

function blamedLine(line: Line, { parts }: Context): Blamed | undefined {
  // Only git's prefix can be told from another program's lines.
  const program = parts.every(({ output }) => output === 'blame') ? parts[0]?.words?.[0] : 'git';
  const pattern = program === 'hg' || program === 'svn' ? PREFIXES[program] : PREFIXES.git;
  const [prefix, origin = '', afterTab, number = afterTab] = pattern?.exec(line.text) ?? [];
  if (prefix === undefined) return undefined;
  const withoutBracket = number ? origin.replace(/\s\(/, ' ') : origin;
  const rest = `${number ? `${number})` : '|'} ${line.text.slice(prefix.length)}`;
  return { line, origin: withoutBracket.replace(/\s+/g, ' ').trim(), rest };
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
    if (lines.length < runs.length * MIN_LINES_PER_RUN) return { blocks: [], budget: 'answer' };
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

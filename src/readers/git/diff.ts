// Git's diffs. Every changed line of a hand-written file stays. Headers fold, and generated files are counted.
import { counted, mark } from '../../deliver/marks.js';
import type { Block, Form, Rewrite, Row } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { findFlag } from '../../plan/flags.js';
import { isSliver } from '../../select/sliver.js';
import { folded, plainBlock, shortened, whole } from '../blocks.js';
import type { Context, Finder, Reader } from '../reader.js';
import { type FileDiff, fileDiffsIn, withLessContext } from './hunks.js';

const LOCK_FILE =
  /(?:Cargo|yarn|poetry|uv|pdm|bun|deno|composer|Gemfile|Pipfile|Podfile|pubspec|flake|mix|pixi)\.lock|package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum/;
const BUILT_FILE = /[^/]+\.(?:min\.(?:js|css)|(?:js|css)\.map)/;
const GENERATED = new RegExp(`(?:^|/)(?:${LOCK_FILE.source}|${BUILT_FILE.source})$`);
/** A smaller change to a generated file is often the very thing that the agent is checking. */
const MIN_GENERATED_SIZE = 1500;
/** A smaller diff keeps its context, and that of one file stays a patch that applies. */
const MIN_SIZE_TO_TRIM = 3000;
const CONTEXT_FLAGS = '-U -W --unified --function-context';
const SAME_PATH_TWICE = /^diff --git a\/(.+) b\/\1$/;

export const diffReader: Reader = {
  type: 'diff',
  wrapping: 'own colour',
  read: (lines, context) => ({ blocks: diffBlocks(fileDiffsIn(lines), context), budget: 'answer' }),
};

export const diffFinder: Finder = {
  reader: diffReader,
  find(lines) {
    const runs: Line[][] = [];
    for (const { header, hunks } of fileDiffsIn(lines)) {
      if (runs.at(-1)?.at(-1)?.index !== (header[0]?.index ?? 0) - 1) runs.push([]);
      for (const line of [...header, ...hunks]) runs.at(-1)?.push(line);
    }
    return runs;
  },
};

const bytesOf = (lines: readonly Line[]): number => (lines.at(-1)?.end ?? 0) - (lines[0]?.start ?? 0);

export function diffBlocks(files: readonly FileDiff[], context: Context): Block[] {
  const { call, parts, allows } = context;
  const size = files.reduce((total, { header, hunks }) => total + bytesOf(header) + bytesOf(hunks), 0);
  const asksForContext = parts.some(({ flags }) => findFlag(flags, CONTEXT_FLAGS));
  // A hunk that lost lines is no patch, and only a folded header shows that.
  const mayTrim = call.kind === 'shell' && allows('prefixes') && !asksForContext && size > MIN_SIZE_TO_TRIM;
  const words = parts.flatMap(({ argv }) => argv);

  return files.map(({ header, hunks }): Block => {
    const lines = [...header, ...hunks];
    const path = SAME_PATH_TWICE.exec(header[0]?.body ?? '')?.[1];
    if (!path) return plainBlock('diff of a file', lines, 'must', 'changed lines are source');
    const name = path.slice(path.lastIndexOf('/') + 1);
    const isCounted =
      GENERATED.test(path) && bytesOf(hunks) > MIN_GENERATED_SIZE && !words.some((word) => word.endsWith(name));
    const title = files.length > 1 ? [headerRow(header, path, context)] : header;
    const shorter = isCounted ? countedForm(title, hunks) : mayTrim && trimmedForm(header, hunks, path, context);
    return {
      kind: 'diff of a file',
      lines,
      reason: isCounted ? 'the file is generated' : 'changed lines are source',
      forms: shorter ? [whole([...title, ...hunks], 'routine'), shorter] : [whole([...title, ...hunks], 'must')],
    };
  });
}

function countedForm(title: readonly Row[], hunks: readonly Line[]): Form {
  const count = (sign: string): number => hunks.filter(({ body }) => body.startsWith(sign)).length;
  const row = shortened(
    hunks,
    mark(`changes to a generated file (+${count('+')} -${count('-')}) omitted`),
    'generated-files',
  );
  return { name: 'count', tier: 'must', mechanism: 'generated-files', rows: [...title, row] };
}

function trimmedForm(
  header: readonly Line[],
  hunks: readonly Line[],
  path: string,
  context: Context,
): Form | undefined {
  const { rows, dropped } = withLessContext(hunks);
  if (isSliver(dropped)) return undefined;
  const title = headerRow(header, `${path}, without ${counted(dropped.length, 'context line')}`, context);
  return { name: 'changes', tier: 'must', mechanism: 'diff-context', rows: [title, ...rows] };
}

/** One mark for the three lines that repeat the path. */
function headerRow(header: readonly Line[], what: string, { allows }: Context): Rewrite {
  const dropsIndex = allows('diff-headers') && allows('prefixes');
  const isSaid = dropsIndex ? /^(?:diff|---|\+\+\+|index) / : /^(?:diff|---|\+\+\+) /;
  const kept = header.filter(({ body }) => !isSaid.test(body)).map(({ text }) => text);
  const text = [mark(`diff of ${what}`), ...kept].join('\n');
  return dropsIndex ? shortened(header, text, 'diff-headers') : folded(header, text, 'prefixes');
}

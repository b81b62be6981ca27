import { extname } from 'node:path';
import { clipMark, gapMark, mark } from '../deliver/marks.js';
import { UsageError } from '../usage-error.js';
import { LANGUAGES } from './languages.js';
import { parse } from './parse.js';
import { firstLine, type Node, rowOf, type Show, type Visits } from './visit.js';

/** Longer lines hold data or minified code. */
const MAX_LINE_LENGTH = 400;

/** The file's imports and signatures as numbered lines, with a mark for each range left out. */
export async function outline(file: string, text: string): Promise<string> {
  const language =
    LANGUAGES.find(({ extensions }) => extensions.test(extname(file))) ??
    LANGUAGES.find(({ interpreter }) => interpreter?.test(text));
  if (!language)
    throw new UsageError(`--outline reads ${LANGUAGES.map(({ name }) => name).join(', ')}; ${file} is none of them`);
  if (text.startsWith('\uFFFD')) throw new UsageError(`${file} is not UTF-8 text`);

  const root = await parse(text, language.grammar);
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  const isShown = new Uint8Array(lines.length);
  walk(root, language.visits, (first, last = first) => isShown.fill(1, first, last + 1));
  return renderLines(lines, isShown) + (root.hasError ? doubtAbout(root) : '');
}

function walk(root: Node, visits: Visits, show: Show): void {
  const waiting = root.isError ? [root] : [...root.namedChildren];
  for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
    if (!node) continue;
    const next = node.isError ? unparsed(node, show) : visits[node.type]?.(node, show);
    for (const child of next ?? []) waiting.push(child);
  }
}

/** A loose keyword, such as `def` or `class`, may start a declaration that the error broke apart. */
function unparsed(error: Node, show: Show): (Node | null)[] {
  firstLine(error, show);
  for (const child of error.children)
    if (child && !child.isNamed && /^[a-z]+$/.test(child.type)) firstLine(child, show);
  return error.namedChildren;
}

/** After a missing bracket, later declarations look like part of a function's body. */
function doubtAbout(root: Node): string {
  let first = root;
  for (let inner: Node | null | undefined = root; inner; inner = inner.children.find((child) => child?.hasError))
    first = inner;
  return `${mark(`line ${rowOf(first) + 1} could not be parsed, so declarations may be missing`)}\n`;
}

function renderLines(lines: readonly string[], isShown: Uint8Array): string {
  const rendered: string[] = [];
  const numbered = (at: number): string => `${at + 1}\t${clipped(lines[at] ?? '')}\n`;
  let gapStart = 0;
  const closeGap = (end: number): void => {
    if (lines.slice(gapStart, end).some((line) => line.trim()))
      rendered.push(`${gapMark({ firstLine: gapStart + 1, lineCount: end - gapStart })}\n`);
    else for (let at = gapStart; at < end; at++) rendered.push(numbered(at));
    gapStart = end + 1;
  };

  for (const at of lines.keys()) {
    if (!isShown[at]) continue;
    closeGap(at);
    rendered.push(numbered(at));
  }
  closeGap(lines.length);
  return rendered.join('');
}

function clipped(line: string): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  const head = line.slice(0, MAX_LINE_LENGTH).replace(/[\uD800-\uDBFF]$/, '');
  return head + clipMark(line.length - head.length);
}

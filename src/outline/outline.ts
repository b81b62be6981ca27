import { extname } from 'node:path';
import { clipMark, gapMark } from '../deliver/marks.js';
import { UsageError } from '../usage-error.js';
import { outlineGo } from './go.js';
import { outlineJavaScript } from './javascript.js';
import { outlinePython } from './python.js';
import { outlineRust } from './rust.js';
import type { Span } from './span.js';

interface Language {
  name: string;
  extensions: RegExp;
  /** For a script without an extension, the program in its first line. */
  interpreter?: RegExp;
  find(text: string): Span[];
}

const LANGUAGES: Language[] = [
  { name: 'Python', extensions: /^\.py[iw]?$/i, interpreter: /^#!.*\b(?:python|uv run)/, find: outlinePython },
  {
    name: 'TypeScript, JavaScript',
    extensions: /^\.[cm]?[jt]sx?$/i,
    interpreter: /^#!.*\b(?:node|deno|bun|tsx)\b/,
    find: outlineJavaScript,
  },
  { name: 'Go', extensions: /^\.go$/i, find: outlineGo },
  { name: 'Rust', extensions: /^\.rs$/i, find: outlineRust },
];

/** Longer lines hold data or minified code. */
const MAX_LINE_LENGTH = 400;

/** The file's imports and signatures as numbered lines, with a mark for each range left out. */
export function outline(file: string, text: string): string {
  const language =
    LANGUAGES.find(({ extensions }) => extensions.test(extname(file))) ??
    LANGUAGES.find(({ interpreter }) => interpreter?.test(text));
  if (!language)
    throw new UsageError(`--outline reads ${LANGUAGES.map(({ name }) => name).join(', ')}; ${file} is none of them`);
  if (text.startsWith('\uFFFD')) throw new UsageError(`${file} is not UTF-8 text`);
  const isShown = new Uint8Array(text.length);
  for (const { start, end } of language.find(text.replace(/^\uFEFF/, ' '))) isShown.fill(1, start, end);
  return renderLines(text, isShown);
}

function renderLines(text: string, isShown: Uint8Array): string {
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  const rendered: string[] = [];
  const numbered = (at: number): string => `${at + 1}\t${clipped(lines[at] ?? '')}\n`;
  let gapStart = 0;
  const closeGap = (end: number): void => {
    if (lines.slice(gapStart, end).some((line) => line.trim()))
      rendered.push(`${gapMark({ firstLine: gapStart + 1, lineCount: end - gapStart })}\n`);
    else for (let at = gapStart; at < end; at++) rendered.push(numbered(at));
    gapStart = end + 1;
  };

  let offset = 0;
  for (const [at, line] of lines.entries()) {
    if (isShown.subarray(offset, offset + line.length).includes(1)) {
      closeGap(at);
      rendered.push(numbered(at));
    }
    offset += line.length + 1;
  }
  closeGap(lines.length);
  return rendered.join('');
}

function clipped(line: string): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  const head = line.slice(0, MAX_LINE_LENGTH).replace(/[\uD800-\uDBFF]$/, '');
  return head + clipMark(line.length - head.length);
}

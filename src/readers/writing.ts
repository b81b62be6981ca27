// Knows source and prose by their shape, so that they are never cut, whatever printed them.

import type { Line } from '../model/line.js';
import { runsOf } from '../runs-of.js';
import { plainBlock } from './blocks.js';
import { templateOf } from './odd.js';
import type { Finder, Reader } from './reader.js';
import { anyOf } from './signals.js';

/** Enough lines to hold several statements or paragraphs, and few enough to tell a file from a log beside it. */
const WINDOW = 40;
const MIN_LINES = 8;
/** Of the lines of a program, at least this share start a statement. */
const STATEMENT_SHARE = 0.2;
/** Of the characters of a text, at least this share are in sentences. */
const SENTENCE_SHARE = 0.5;
/** A text says a new thing in most sentences, and a program's messages repeat a few. */
const DISTINCT_SHARE = 0.7;
/** A file may hold an example of a log, but no more of it than this. */
const MAX_REPORT_SHARE = 0.15;
/** A failing test run quotes source too, but not in this share of its windows. */
const DOCUMENT_SHARE = 0.9;

const LINE_NUMBER = /^ *\d+(?:[:\t→]| {2}| │)/;
/** A first line that only a file has: a shebang, a licence, a comment of a kind that no program prints. */
const FILE_OPENING =
  /^(?:#! ?\/|<\?php|\/\*|\/\/[ /!]|;;|package [\w.]+;?$|\W{1,3} ?(?:Copyright|SPDX-License|Licensed)\b)/;
const STATEMENT = anyOf(
  /^(?!INSERT )[^\s|].*\S;$/,
  /^(?:export |pub(?:\(\w+\))? |async |static |default )*(?:def|defp|class|fn|func|fun|function|struct|enum|trait|impl|interface|module|namespace|type) +[\w(<]/,
  /^(?:import|from|use|using|package|require|include) +[\w{*"'(]\S*(?: import .*| as \w+| .*from .*)?;?$/,
  /^(?:export |pub )?(?:const|let|var|val|local|public|private|protected|static|void|int|bool|char|auto|unsigned) .*[=;{(]/,
  /^(?:\} ?)?(?:if|elif|elsif|else|for|foreach|while|switch|match|case|try|catch|except|finally|with)\b.*(?:[:{;(]|\)|\bthen|\bdo)$/,
  /^(?:return|raise|throw|yield|await|assert|defer)\b|^(?:end|fi|done|esac)$/,
  /^#(?:include|define|ifn?def|endif|!\/|\[)|^\/[/*]|^\* |^@[a-z][\w.]*(?:\(|$)/,
  /^[a-z_$][\w.[\]$>-]*(?: [-+:|]?= .*|\(.*\);?)$|^[\w-]+: [^;]+;$/,
  /^(?:CREATE|ALTER|SELECT|FROM|WHERE|BEGIN|RUN|COPY|ENV) |^<\/?[a-zA-Z][\w:-]*(?: [^>]*)?>/,
  /^(?:create|alter) (?:table|index|view|or replace) |^\);$|^\$\(\w+\) |^\.PHONY:/, // SQL in lower case, and make
  /^[a-z][\w']* (?::: \S|(?:[a-z_][\w']* )+= \S)|^[\w.]+ <- \S/, // Haskell and R
  /^\((?:def[\w-]*|ns|let\*?|lambda|require|setq|if|when|cond) /, // Lisp
);
/** Lines that a running program prints: a time, a level, a stack frame, a place with a message, a test's result. */
const REPORT = anyOf(
  /^\W{0,2}(?:\d{4}[-/]\d\d[-/]\d\d[T ]|\w{3} +\d+ )?\d\d:\d\d:\d\d/,
  /^\W{0,2}(?:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE|FAIL(?:ED)?|PASS(?:ED)?|ok|not ok|error|warning)\b[[\]: ]|^[✓✔✗✖⚠]|^[│ ]*[├└]─ /,
  /^at \S.*:\d+|^File ".*", line \d|^[^\s:]+\.\w+[:(]\d+\b|^E {3}|^"[^"]*": |^[{[]\s*["{]/,
);
/** A carriage return inside a line, or a code that moves the cursor or erases. */
const DRAWS_ON_SCREEN = /\r.|\x1b\[\d*[AGJ]|\x1b\[2K/;
const SMALL_WORD = /\b(?:the|a|an|of|to|is|are|and|that|it|in|for|with|not|this|der|die|und|le|la|de|el|que)\b/gi;
const CJK_SENTENCE = /[\u3040-\u30ff\u4e00-\u9fff].{10,}[。！？]/;
/** An option of a help text, with what it does. */
const OPTION = /^(?![-rwxst]{10})-{1,2}[A-Za-z][\w-]*(?:[ ,=[]|$)/;

const writingReader: Reader = {
  type: 'writing',
  wrapping: 'none',
  read: (lines) => ({
    blocks: [plainBlock('source or prose', lines, 'must', 'it has the shape of a file or a text')],
    budget: 'answer',
  }),
};

/** An output that is one file or text from start to end, whatever examples of other output it holds. */
export const documentFinder: Finder = {
  reader: writingReader,
  find(lines, { skimmed, parts }) {
    if (skimmed) return [];
    const opensLikeFile = parts.length === 1 && FILE_OPENING.test(lines[0]?.body ?? '');
    return opensLikeFile || shareOf(windowsOf(lines)) >= DOCUMENT_SHARE ? [lines] : [];
  },
};

/** The stretches of source and prose among other lines. */
export const writingFinder: Finder = {
  reader: writingReader,
  find(lines, { skimmed }) {
    if (skimmed) return [];
    const verdicts = windowsOf(lines);
    // A file has tables and lists too, and starts and ends inside a window.
    if (shareOf(verdicts) > 1 / 2) return [lines];
    const isNear = (window: number): boolean => [window - 1, window, window + 1].some((at) => verdicts[at]);
    const offset = lines[0]?.index ?? 0;
    return runsOf(lines, ({ index }) => isNear(Math.floor((index - offset) / WINDOW)));
  },
};

/** For each window of lines, whether it is source or prose. */
function windowsOf(lines: readonly Line[]): boolean[] {
  const verdicts: boolean[] = [];
  for (let at = 0; at < lines.length; at += WINDOW) verdicts.push(isWriting(lines.slice(at, at + WINDOW)));
  return verdicts;
}

const shareOf = (verdicts: readonly boolean[]): number => verdicts.filter(Boolean).length / verdicts.length;

function isWriting(lines: readonly Line[]): boolean {
  if (lines.some(({ text }) => DRAWS_ON_SCREEN.test(text))) return false;
  const texts = lines.map(({ body }) => body.replace(LINE_NUMBER, '').trimStart()).filter((text) => text !== '');
  const others = texts.filter((text) => !REPORT.test(text));
  if (texts.length - others.length > texts.length * MAX_REPORT_SHARE) return false;
  const statements = others.filter((text) => STATEMENT.test(text));
  if (texts.length >= MIN_LINES && statements.length >= texts.length * STATEMENT_SHARE) return true;

  const sentences = others.filter(isSentence);
  const sizeOf = (some: readonly string[]): number => some.reduce((size, text) => size + text.length, 0);
  if (sentences.length < 2 || sizeOf(sentences) < sizeOf(texts) * SENTENCE_SHARE) return false;
  return new Set(sentences.map(templateOf)).size >= sentences.length * DISTINCT_SHARE;
}

function isSentence(text: string): boolean {
  return OPTION.test(text) || CJK_SENTENCE.test(text) || (text.match(SMALL_WORD)?.length ?? 0) >= 2;
}

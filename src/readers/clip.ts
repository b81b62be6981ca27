// Shortens one long text. A cut falls between words where it can, so that a URL or an id is either whole or gone.
import { clipMark } from '../deliver/marks.js';
import type { Row } from '../model/block.js';
import type { Line } from '../model/line.js';
import { shortened } from './blocks.js';

type Window = readonly [start: number, end: number];

/** A text that is only a little too long is not worth a mark. */
const TOLERANCE = 1.25;
const ENDING_SHARE = 0.2;
const TROUBLE_SHARE = 0.5;
const TROUBLE_WINDOW = { before: 100, after: 200 };
const TROUBLE =
  /\b(?:errors?|fail\w*|fatal|panic\w*|exception|want|expected|but (?:was|got))\b|\w(?:Error|Exception)\b/gi;
/** A shorter stretch between two windows is shown. */
const MIN_HIDDEN = 40;
/** How far a cut moves to get out of a word. */
const MAX_WORD = 200;
const WORD_BREAK = /[\s"',;<>()[\]{}]/;

/** The line as it is, or clipped to about `length` characters. */
export function clipped(line: Line, length: number): Row {
  const text = clip(line.text, length);
  return text === line.text ? line : shortened([line], text, 'long-lines');
}

/** Keeps the start and the end of a text, and what is around its first words of an error or a comparison. */
export function clip(text: string, length: number): string {
  if (text.length <= length * TOLERANCE) return text;
  const ending = Math.floor(length * ENDING_SHARE);
  const troubles = troubleWindows(text, length);
  const opening = length - ending - troubles.length * (TROUBLE_WINDOW.before + TROUBLE_WINDOW.after);
  return keepWindows(text, [[0, opening], ...troubles, [text.length - ending, text.length]]);
}

function troubleWindows(text: string, length: number): Window[] {
  const { before, after } = TROUBLE_WINDOW;
  const most = Math.floor((length * TROUBLE_SHARE) / (before + after));
  const windows: Window[] = [];
  TROUBLE.lastIndex = Math.floor(length * (1 - TROUBLE_SHARE - ENDING_SHARE));
  while (windows.length < most && TROUBLE.test(text)) {
    windows.push([TROUBLE.lastIndex - before, TROUBLE.lastIndex + after]);
    TROUBLE.lastIndex += before + after;
  }
  return windows;
}

/** Keeps only `windows` of a text, in order, with a mark for each stretch between them. */
export function keepWindows(text: string, windows: readonly Window[]): string {
  let kept = '';
  let at = 0;
  for (const [start, end] of [...windows, [text.length, text.length] as const]) {
    const from = start - at < MIN_HIDDEN ? at : wordBreak(text, start, 1, end - start);
    const to = Math.max(from, wordBreak(text, Math.min(end, text.length), -1, end - start));
    kept += `${from > at ? clipMark(from - at) : ''}${text.slice(from, to)}`;
    at = to;
  }
  return kept;
}

/** The nearest break between words, going into a window of `size`. With none near, the cut only spares an emoji. */
function wordBreak(text: string, cut: number, direction: 1 | -1, size: number): number {
  if (cut >= text.length) return text.length;
  for (let moved = 0; moved < Math.min(MAX_WORD, size / 3); moved++) {
    const at = cut + moved * direction;
    if (WORD_BREAK.test(text.charAt(at - 1) + text.charAt(at))) return at;
  }
  return /[\uDC00-\uDFFF]/.test(text.charAt(cut)) ? cut + 1 : cut;
}

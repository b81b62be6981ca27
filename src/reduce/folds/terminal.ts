// Colour and cursor codes, and what a terminal would have drawn over.

import { counted, mark } from '../../deliver/marks.js';
import { bodyOf, decodes, type Line, merge, plainText, rewrite } from '../lines.js';
import { ERROR_WORD, FAILURE, templateOf } from '../signals.js';
import type { Job } from '../span.js';

const LINE_REDRAW = /\r|\x1b\[2K|\x1b\[[01]?G/;
const PROGRESS = /\d ?%|\d\/\d|\d:\d\d|\d ?[kKMG]i?B|[\u2800-\u28ff█░▒━]|\.\.\.|^\s*[-\\|/]?\s*$/;
const CLEAR_SCREEN = /\x1b\[(?:[01];[01])?H|\x1b\[2J|\x1bc/;
const CURSOR_UP = /\x1b\[(\d*)[AF]/g;

/** What a redrawn line says, apart from its counters, status marks and bars. An error is only ever itself. */
const wordsOf = (text: string): string =>
  FAILURE.test(bodyOf(text)) ? text : templateOf(bodyOf(text)).replace(/\b[a-z]{1,2}\b|\P{L}+/gu, '');

/** `screenStart` matches the first line of each screen, for a watch command that prints no cursor codes. */
export function foldTerminal(lines: readonly Line[], job: Job, screenStart?: RegExp): void {
  const drawn = lines.filter((line) => line.text.includes('\x1b') || line.text.slice(0, -1).includes('\r'));
  const overdrawn =
    job.allows('redraws') && (drawn.length > 0 || screenStart) ? findOverdrawn(lines, screenStart) : undefined;
  for (const line of drawn) {
    if (job.allows('redraws') && LINE_REDRAW.test(line.text.slice(0, -1))) foldLineRedraws(line);
    if (job.allows('terminal-codes')) rewrite(line, plainText(line.text), 'terminal-codes');
  }
  if (overdrawn?.size) foldScreens(lines, overdrawn);
}

/** Keeps the last state of each distinct message. Text with no sign of progress may be data, so it stays. */
function foldLineRedraws(line: Line): void {
  const states = line.text
    .split(LINE_REDRAW)
    .map(plainText)
    .filter((state) => state.trim());
  const kept = new Map<string | number, string>();
  for (const [at, state] of states.entries()) {
    const key = PROGRESS.test(state) ? wordsOf(state) : at;
    kept.delete(key);
    kept.set(key, state.trimEnd());
  }
  if (kept.size === states.length && states.length > 1 && !line.text.includes('\x1b')) return;
  rewrite(line, [...kept.values()].join('\n'), 'redraws');
  line.body = bodyOf([...kept.values()].findLast((state) => ERROR_WORD.test(state)) ?? states.at(-1) ?? '');
}

function findOverdrawn(lines: readonly Line[], screenStart?: RegExp): Set<Line> {
  const overdrawn = new Set<Line>();
  const onScreen: Line[] = [];
  let screenTop: number | undefined;
  for (const line of lines) {
    let erased = 0;
    if (screenStart?.test(line.body) || CLEAR_SCREEN.test(line.text)) {
      screenTop = Math.min(screenTop ?? onScreen.length, onScreen.length);
      erased = onScreen.length - screenTop;
    } else if (line.text.includes('\x1b')) {
      for (const [, rows] of line.text.matchAll(CURSOR_UP)) erased += Number(rows || 1);
    }
    for (const gone of onScreen.splice(Math.max(0, onScreen.length - erased))) overdrawn.add(gone);
    onScreen.push(line);
  }
  return overdrawn;
}

/** An overdrawn line stays only if no later line says the same. */
function foldScreens(lines: readonly Line[], overdrawn: ReadonlySet<Line>): void {
  const saidLater = new Set<string>(['']);
  const superseded: Line[] = [];
  const words = new Map<string, string>();
  for (const line of lines.toReversed()) {
    const said = words.get(line.body) ?? wordsOf(line.body);
    words.set(line.body, said);
    if (overdrawn.has(line) && saidLater.has(said) && line.state === 'shown' && decodes(line)) superseded.push(line);
    saidLater.add(said);
  }
  const first = superseded.pop();
  if (!first || superseded.length < 2) return;
  rewrite(first, mark(`${counted(superseded.length + 1, 'line')} of earlier screens, redrawn below`), 'redraws');
  first.body = first.text;
  first.pinned = true;
  for (const line of superseded) merge(line, 'redraws');
}

// Peels off what surrounds a tool's text, so that a reader sees it as if the tool had been run directly.
import type { Line } from '../model/line.js';
import type { Mechanism } from '../model/mechanisms.js';
import { spellOutColours } from './colours.js';
import { peelLanes } from './lanes.js';
import { bodyOf } from './lines.js';
import { overdrawnLines } from './redraws.js';
import { screenText } from './terminal.js';

/**
 * In a file, a terminal code is text. In hits or a diff it is the tool's `own colour` only if lines start with one.
 * Only a run or a log can have a runner's prefix.
 */
export type Wrapping = 'none' | 'own colour' | 'terminal' | 'terminal and lanes';

export interface Unwrapped {
  lines: readonly Line[];
  /** Lines of a screen that the program drew again, further down. */
  overdrawn: readonly Line[];
}

/** `screenStart` matches the first line of each screen, for a watch command that prints no cursor codes. */
export function unwrap(
  lines: readonly Line[],
  wrapping: Wrapping,
  allows: (mechanism: Mechanism) => boolean,
  screenStart?: RegExp,
): Unwrapped {
  if (wrapping === 'none') return { lines, overdrawn: [] };
  if (wrapping === 'own colour') {
    const isColoured = allows('terminal-codes') && lines.some(({ text }) => text.startsWith('\x1b'));
    return { lines: isColoured ? asOnScreen(lines, true, false) : lines, overdrawn: [] };
  }
  const hasCodes = lines.some(({ text }) => text.includes('\x1b'));
  const onScreen = allows('terminal-codes') ? asOnScreen(lines, hasCodes, allows('redraws')) : lines;
  const mayRedraw = allows('redraws') && (screenStart || hasCodes);
  const erased = mayRedraw ? findOverdrawn(lines, onScreen, screenStart) : new Set<number>();
  const current = erased.size > 0 ? onScreen.filter((_, at) => !erased.has(at)) : onScreen;
  return {
    lines: wrapping === 'terminal' ? current : peelLanes(current, allows('timestamps')),
    overdrawn: erased.size > 0 ? onScreen.filter((_, at) => erased.has(at)) : [],
  };
}

function findOverdrawn(raw: readonly Line[], onScreen: readonly Line[], screenStart?: RegExp): Set<number> {
  const erased = overdrawnLines(
    raw.map(({ text }) => text),
    onScreen.map(({ body }) => body),
    screenStart && ((text) => screenStart.test(text)),
  );
  return erased.size >= MIN_OVERDRAWN_LINES ? erased : new Set();
}

/** Fewer are not worth the mark that stands for them. */
const MIN_OVERDRAWN_LINES = 3;

const WITHOUT_CODES = { mechanism: 'terminal-codes', lossy: false } as const;
const WITHOUT_REDRAWS = { mechanism: 'redraws', lossy: false } as const;

function asOnScreen(lines: readonly Line[], hasCodes: boolean, foldsRedraws: boolean): Line[] {
  const spelledOut = hasCodes ? spellOutColours(lines.map(({ text }) => text)) : [];
  return lines.map((line, at) => {
    const text = screenText(spelledOut[at] ?? line.text);
    if (text === line.text) return line;
    const isRedrawn = line.text.slice(0, -1).includes('\r');
    if (isRedrawn && !foldsRedraws) return line;
    // A carriage return at the end costs nothing, so a line that has no other code is still shown byte for byte.
    const change = `${text}\r` === line.text ? undefined : isRedrawn ? WITHOUT_REDRAWS : WITHOUT_CODES;
    return { ...line, text, body: bodyOf(text), changed: line.changed ?? change };
  });
}

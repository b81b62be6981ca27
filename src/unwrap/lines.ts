import stripAnsi from 'strip-ansi';
import type { Line } from '../model/line.js';

/** Bounds the time that any pattern can take on one line. */
export const BODY_LENGTH = 500;

/** A window's title, a progress report to the taskbar, a time that a CI service hides in each line. */
export const TERMINAL_COMMAND = /\x1b[\]_][^\x07\x1b]*(?:\x07|\x1b\\)/g;

export function bodyOf(text: string): string {
  const plain = text.includes('\x1b') ? stripAnsi(text.replace(TERMINAL_COMMAND, '')) : text;
  return plain.slice(0, BODY_LENGTH).trimEnd();
}

export function newLine(text: string, index: number, number: number, start: number, end: number): Line {
  return { index, number, start, end, text, body: bodyOf(text), lane: '', changed: undefined };
}

export function splitLines(output: Buffer, firstLine = 1): Line[] {
  const decoded = output.toString();
  const texts = decoded.split('\n');
  if (texts.at(-1) === '') texts.pop();
  const isOneBytePerCharacter = decoded.length === output.length;
  let end = 0;
  return texts.map((text, index) => {
    const start = end;
    const newline = isOneBytePerCharacter ? start + text.length : output.indexOf(0x0a, start);
    end = newline < 0 ? output.length : Math.min(newline + 1, output.length);
    return newLine(text, index, firstLine + index, start, end);
  });
}

// Whatever rclm adds to a tool's output is a mark, in square brackets.
import type { Gap } from '../model/pieces.js';

export const mark = (text: string): string => `[${text}]`;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** The end of a list that was cut. */
export function others(count: number, mayBeMore: boolean): string[] {
  return mayBeMore ? ['perhaps others'] : count > 0 ? [counted(count, 'other')] : [];
}

export function gapMark({ firstLine, lineCount, what }: Pick<Gap, 'firstLine' | 'lineCount' | 'what'>): string {
  const range = lineCount === 1 ? `${firstLine}` : `${firstLine}-${firstLine + lineCount - 1}`;
  return mark(what ? `${what} omitted: lines ${range}` : `${counted(lineCount, 'line')} omitted: ${range}`);
}

export const clipMark = (count: number, unit = 'chars'): string => mark(`${count} ${unit} omitted`);

export function recallNote(command: string, withOptions: boolean): string {
  return mark(
    `rclm shortened this${withOptions ? ' (recall takes --lines A-B, --grep RE)' : ''}; all of it: ${command}`,
  );
}

export const isRecallNote = (line: string): boolean => line.startsWith('[rclm shortened this');

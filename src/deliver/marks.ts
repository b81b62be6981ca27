// Whatever rclm adds to a tool's output is a mark, in square brackets.
import type { Gap } from '../model/pieces.js';

export const mark = (text: string): string => `[${text}]`;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** A mark that names more kinds than this is harder to read than a count of lines. */
const MAX_NOUNS = 3;

/** What a gap holds, such as "212 passing tests and 3 other lines". Undefined when only its lines can be counted. */
export function gapContents(items: ReadonlyMap<string, number>, otherLines: number): string | undefined {
  if (items.size === 0 || items.size > MAX_NOUNS) return undefined;
  const named = [...items].map(([noun, count]) => counted(count, noun)).join(', ');
  return otherLines > 0 ? `${named} and ${counted(otherLines, 'other line')}` : named;
}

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

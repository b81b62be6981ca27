import type { EditEcho } from '../../model/habits.js';
import type { Edit } from '../input.js';
import { plainText, type ShownLine } from '../lines.js';
import { type Echo, holdsLines, lineRange } from './edits.js';

const HUNK = /^@@ -\d+(?:,\d+)? \+(\d+)(?:,(\d+))? @@/;

/** Neighbouring removed and added lines. */
interface Change {
  removed: string[];
  added: string[];
}

/** The unified diff that starts at line `from`, if each of its changes is one that the agent asked for. */
export function echoedDiff(
  lines: readonly ShownLine[],
  from: number,
  edits: readonly Edit[],
  frame?: EditEcho['diffFrame'],
): Echo[] {
  const texts = lines.map(plainText);
  const isFramed = frame !== undefined && texts[from] === frame[0];
  const end = isFramed ? texts.indexOf(frame[1], from) : endOfHunks(texts, from);
  const body = texts.slice(isFramed ? from + 1 : from, Math.max(end, from));
  if (!body.every((text) => HUNK.test(text) || /^[ +\\-]|^$/.test(text))) return [];

  const changes = changesIn(body);
  if (changes.length === 0 || !changes.every((change) => edits.some((edit) => explains(edit, change)))) return [];
  if (!edits.every((edit) => isAllThere(edit, body))) return [];
  const hunks = body.flatMap((text) => {
    const [, first, count = 1] = HUNK.exec(text) ?? [];
    return first ? [lineRange(Number(first), Number(count))] : [];
  });
  const count = (side: keyof Change): number => changes.reduce((total, change) => total + change[side].length, 0);
  const to = isFramed ? end + 1 : end;
  return [{ from, to, hunks: hunks.length, added: count('added'), removed: count('removed'), ranges: hunks }];
}

function endOfHunks(texts: readonly string[], from: number): number {
  const end = texts.findIndex((text, at) => at > from && !HUNK.test(text) && !/^[ +\\-]/.test(text));
  return end < 0 ? texts.length : end;
}

function changesIn(body: readonly string[]): Change[] {
  const changes: Change[] = [];
  body.forEach((text, at) => {
    if (!/^[+-]/.test(text)) return;
    if (!/^[+\\-]/.test(body[at - 1] ?? '') || changes.length === 0) changes.push({ removed: [], added: [] });
    changes.at(-1)?.[text.startsWith('+') ? 'added' : 'removed'].push(text.slice(1));
  });
  return changes;
}

function explains({ before, after }: Edit, { removed, added }: Change): boolean {
  if (holdsLines(after, added) && (before === undefined || holdsLines(before, removed))) return true;
  // The edit may start or end inside a line.
  return Boolean(before) && removed.join('\n').replaceAll(before as string, () => after) === added.join('\n');
}

/** A line that the agent added and the diff lacks was taken out by someone else. */
function isAllThere({ before, after }: Edit, body: readonly string[]): boolean {
  if (before === undefined) return true;
  const present = body.filter((text) => !text.startsWith('-')).map((text) => text.slice(1));
  const known = new Set([...before.split('\n'), ...present]);
  const missing = after.split('\n').filter((text) => !known.has(text));
  // Only the edit's first and last lines can be parts of longer ones.
  return missing.length <= 2 && missing.every((part) => present.some((text) => text.includes(part)));
}

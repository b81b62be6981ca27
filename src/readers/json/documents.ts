// Finds the JSON documents among an output's lines.
import type { Line } from '../../model/line.js';
import { isJson } from './tree.js';

/** A longer line could hold a string with more escapes than a regular expression can walk. */
const MAX_LINE_LENGTH = 6_000_000;
const OPENS = /^[{[](?:$|\s*["{[\d])/;

export const textOf = (lines: readonly Line[]): string => lines.map(({ text }) => text).join('\n');

/** The lines of each object or array that starts at the margin. `areValid` spares parsing them a second time. */
export function documentsIn(lines: readonly Line[], areValid = false): Line[][] {
  const documents: Line[][] = [];
  for (let at = 0; at < lines.length; at++) {
    if (!OPENS.test((lines[at] as Line).body)) continue;
    const document = lines.slice(at, endOf(lines, at));
    const fits = document.every(({ text }) => text.length <= MAX_LINE_LENGTH);
    if (!areValid && !(fits && isJson(textOf(document)))) continue;
    documents.push(document);
    at += document.length - 1;
  }
  return documents;
}

/** Printers put the closing bracket at the margin, and nothing else. */
function endOf(lines: readonly Line[], start: number): number {
  if (/[}\]]\s*$/.test((lines[start] as Line).text.slice(-10))) return start + 1;
  let end = start + 1;
  while (/^\s/.test(lines[end]?.body ?? '')) end++;
  return end + 1;
}

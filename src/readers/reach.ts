// A file can hold anything, also what looks like another command's output. So beside a read, only those lines are
// touched that the read cannot have printed: after `sed -n 1,80p a.py`, those from the 81st on.
import { type Part, staysExact } from '../model/part.js';
import { runsOf } from '../runs-of.js';
import type { Region } from './echoes.js';

/** A host's note or a program's complaint may shift the lines by a few. */
const SLACK = 4;

export function splitAtReads(region: Region): Region[] {
  const { lines, parts } = region;
  const others = parts.filter((part) => !staysExact(part));
  if (others.length === parts.length || others.length === 0 || parts.some(({ unordered }) => unordered))
    return [region];

  const reaches = parts.flatMap((part, at) => {
    if (!staysExact(part)) return [];
    return [{ from: lines.length - mostLines(parts.slice(at)) - SLACK, to: mostLines(parts.slice(0, at + 1)) + SLACK }];
  });
  const offset = lines[0]?.index ?? 0;
  const partsAt = ({ index }: { index: number }): readonly Part[] =>
    reaches.some(({ from, to }) => index - offset >= from && index - offset < to) ? parts : others;
  return runsOf(lines, partsAt).map((run) => ({ lines: run, parts: partsAt(run[0] as { index: number }) }));
}

const mostLines = (parts: readonly Part[]): number =>
  parts.reduce((total, { maxLines = Number.POSITIVE_INFINITY }) => total + maxLines, 0);

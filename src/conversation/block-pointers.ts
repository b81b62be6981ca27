// Pointers that stand for whole blocks of a command's or a tool's output.
import { pointerMark } from '../deliver/pointer-marks.js';
import {
  isWorthMark,
  plainText,
  pointerOver,
  type Replacement,
  type ShownLine,
  type Span,
  stretchesOf,
} from './lines.js';
import { callOrigin, isUnmistakable } from './origins.js';
import type { Result } from './result.js';
import type { Run } from './runs.js';
import { hasNewerVersion } from './versions.js';

/** A block with no telling line among this many is too monotonous to point at. */
const MAX_LINES_BEFORE_MARK = 8;

/** Shows the blocks that the run holds only in part. */
export function showPartBlocks(run: Run, hidden: boolean[], edges: readonly boolean[]): void {
  let [from, to] = [run.from, run.to];
  while (from < to && !edges[from]) from++;
  while (to > from && !edges[to]) to--;
  hidden.fill(false, run.from, from).fill(false, to, run.to);
}

/** Shows all of each block of which some line shows. */
export function showBlocksWhole(run: Run, hidden: boolean[], edges: readonly boolean[]): void {
  let from = run.from;
  for (let at = from + 1; at <= run.to; at++) {
    if (!edges[at] && at < run.to) continue;
    if (hidden.slice(from, at).includes(false)) hidden.fill(false, from, at);
    from = at;
  }
}

export function blockPointers(result: Result, run: Run, isHidden: (at: number) => boolean): Replacement[] {
  const { lines } = result;
  const origin = callOrigin(result, run.source.sighting);
  return stretchesOf(lines, run, isHidden).flatMap((stretch) => {
    const isAll = coversSource(run, stretch) && !hasNewerVersion(result, run.source);
    const span = isAll ? stretch : fromTellingLine(result, run, stretch);
    if (!span || !isWorthMark(lines, span)) return [];
    const opening = isAll ? undefined : plainText(lines[span.from] as ShownLine);
    return [pointerOver(lines, span, 'repeats', (lineCount) => pointerMark({ lineCount, opening }, origin))];
  });
}

function coversSource({ source: { prints, sighting } }: Run, { from, to }: Span): boolean {
  return to - from === prints.length && sighting.passages.length === 1;
}

/** The mark quotes its first line, for the agent to find. Rulers stay, and so do lines that it would find elsewhere. */
function fromTellingLine(result: Result, run: Run, { from, to }: Span): Span | undefined {
  const { lines } = result;
  for (let first = from; first < Math.min(to, from + MAX_LINES_BEFORE_MARK); first++) {
    const startsUnit = lines[first]?.unit !== lines[first - 1]?.unit;
    if (!startsUnit || !/[\p{L}\d]/u.test(lines[first]?.text ?? '')) continue;
    if (isUnmistakable(result, { ...run, from: first, to }, { from: first + 1, to })) return { from: first, to };
  }
  return undefined;
}

// A mark in the place of a trace's frames says how many they are, and which of the project's functions.
import { counted, mark } from '../../deliver/marks.js';
import type { Rewrite } from '../../model/block.js';
import { runsOf } from '../../runs-of.js';
import { isSliver } from '../../select/sliver.js';
import { shortened } from '../blocks.js';
import type { Frame } from './frames.js';
import type { RunLine } from './roles.js';

const MAX_FUNCTIONS = 16;
/** `in total`, `def total(`, `at Cart.total (` and `shop.Total(`. */
const FUNCTION = /(?:,|\d:) in (\w+)$|^\s+(?:async )?def (\w+)|(\w+)(?: ?\((?!\*)[^()]*\)$)/;

function functionOf({ lines }: Frame): string[] {
  const [, ...names] = lines.map(({ body }) => FUNCTION.exec(body)).find(Boolean) ?? [];
  return names.filter(Boolean);
}

/** Marks for the stretches of `lines` that are not `shown` and hold whole frames. */
export function hiddenFrameMarks(lines: readonly RunLine[], shown: readonly RunLine[]): Rewrite[] {
  const isShown = new Set(shown);
  return runsOf(lines, (line) => !isShown.has(line)).flatMap((gap) => {
    const frames = gap.flatMap(({ frame, index }) => (frame?.located.index === index ? [frame] : []));
    const holdsOnlyFrames = gap.every(({ role }) => role === 'frame' || role === 'blank' || role === 'quote');
    if (frames.length === 0 || !holdsOnlyFrames || isSliver(gap)) return [];
    const own = frames.filter(({ inLibrary }) => !inLibrary);
    const functions = [...new Set(own.flatMap(functionOf))].slice(0, MAX_FUNCTIONS);
    const what = counted(frames.length, own.length > 0 ? 'frame' : 'library frame');
    const where = functions.length > 0 ? `, in ${functions.join(' ')}` : '';
    return [shortened(gap, mark(`${what} omitted${where}`), 'stack-frames')];
  });
}

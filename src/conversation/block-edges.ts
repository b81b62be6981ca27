// Where one block of a command's output ends and the next begins. A pointer stands only for whole blocks.
import type { Block } from '../model/block.js';
import type { ShownLine } from './lines.js';
import type { Result } from './result.js';

/** `12:text` under a path, or `src/a.ts:12:text`. */
export const HIT = /^(?:([^\s:]+?)[:-])?\d+[:-]/;
/** An indented line, an item, a line of a code frame or of a closing bracket belongs to the line above. */
const CONTINUATION = /^(?:[\s+\\|)\]}-]|\d+ *\|)/;
/** A line of a wrapped paragraph: long, and stopping in the middle of a sentence. */
const UNFINISHED = /^.{60,}[a-z,]$/;
/** Text that is kept as it is may be one block, however much it says. */
const MAX_BLOCK_LINES = 60;

/** For each line, the reader's block that it is from. Empty for text that no reader has seen. */
export function blocksOf({ lines, choices = [] }: Result): (Block | undefined)[] {
  const byNumber = new Map<number, Block>();
  for (const { block } of choices) for (const { number } of block.lines) byNumber.set(number, block);
  return lines.map(({ unit }) => byNumber.get(unit.firstLine));
}

/** For each line, and for the end, whether a block starts there. */
export function blockEdges({ lines }: Result, blocks: readonly (Block | undefined)[]): boolean[] {
  const edges = lines.map((line, at) => {
    const previous = lines[at - 1];
    const block = blocks[at];
    if (!previous) return true;
    if (block && block === blocks[at - 1] && block.lines.length <= MAX_BLOCK_LINES) return false;
    return !continues(previous, line);
  });
  return [...edges, true];
}

/** The text's own shape has to tell where another step has reduced it, or where a reader takes each line alone. */
function continues({ text: above }: ShownLine, { text }: ShownLine): boolean {
  if (!text?.trim() || !above?.trim()) return false;
  const hit = HIT.exec(text);
  if (hit) return hit[1] === undefined || hit[1] === HIT.exec(above)?.[1];
  return CONTINUATION.test(text) || above.endsWith(':') || (UNFINISHED.test(above) && /^[a-z]+ [a-z]/.test(text));
}

// What a text tool does to lines, and how many it can print at most.
import type { TextTool } from '../model/syntax.js';
import type { Arguments } from './arguments.js';
import { findFlag, valuesOf } from './flags.js';
import { operandsOf } from './text-tools.js';

/** A `range` is picked, and cut at both ends. */
export type Effect = TextTool['lines'] | 'range';

/** A script that only prints ranges of lines, such as `5,9p`, and one that prints from the first line. */
const PRINTS_RANGES = /^(?:\d+(?:,(?:\d+|\$))?p;? *)+$/;
const PRINTS_START = /^1,[\d$]+p$/;
const DEFAULT_COUNT = 10;

const scriptOf = (command: Arguments, tool: TextTool): string => operandsOf(command, tool).scripts.join(';');

export function effectOf(command: Arguments, tool: TextTool): Effect {
  if (findFlag(command.flags, tool.rewrites)) return 'rewrites';
  if (tool.operands !== 'script' || !findFlag(command.flags, '-n')) return tool.lines;
  const script = scriptOf(command, tool);
  if (PRINTS_START.test(script)) return 'first';
  return PRINTS_RANGES.test(script) ? 'range' : tool.lines;
}

/** The most lines that it prints of one input of at most `given` lines. Undefined when that is not known. */
export function maxLinesOf(command: Arguments, tool: TextTool, given?: number): number | undefined {
  const effect = effectOf(command, tool);
  if (effect === 'rewrites' || effect === 'picks' || findFlag(command.flags, `${tool.bytes} -f -F --follow`))
    return undefined;
  if (effect === 'keeps' || effect === 'sorts' || effect === 'merges') return given;
  const count = tool.operands === 'script' ? linesInRanges(scriptOf(command, tool)) : countAskedFor(command, tool);
  return Number.isFinite(count) ? count : undefined;
}

function linesInRanges(script: string): number {
  const ranges = [...script.matchAll(/(\d+)(?:,([\d$]+))?p/g)];
  return ranges.reduce((total, [, first, last = first]) => total + Math.max(1, Number(last) - Number(first) + 1), 0);
}

/** `-n 40` or `-40`. With a sign, as in `-n +40`, the number counts the lines that are left out. */
function countAskedFor({ flags }: Arguments, { operands }: TextTool): number {
  const asked =
    valuesOf(flags, '-n --lines').at(-1) ?? flags.find(({ name }) => /^[-+]\d/.test(name))?.name.replace(/^-/, '');
  if (operands !== 'files') return Number.NaN;
  return asked === undefined ? DEFAULT_COUNT : /^\d+$/.test(asked) ? Number(asked) : Number.NaN;
}

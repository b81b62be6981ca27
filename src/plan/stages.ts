// Carries an output's type through the later stages of a pipeline.
import { type Part, staysExact } from '../model/part.js';
import type { TextTool } from '../model/syntax.js';
import type { Arguments } from './arguments.js';
import { findFlag } from './flags.js';
import { operandsOf, textToolOf } from './text-tools.js';

/** A script that only prints ranges of lines, such as `5,9p`, and one that prints from the first line. */
const PRINTS_RANGES = /^(?:\d+(?:,(?:\d+|\$))?p;?)+$/;
const PRINTS_START = /^1,[\d$]+p$/;

/** What comes out when `upstream` is piped into `stage`, which alone would print `own`. */
export function pipeInto(upstream: Part, stage: Arguments, own: Part): Part {
  const ends = { finishes: upstream.finishes && own.finishes, unattended: upstream.unattended && own.unattended };
  const tool = textToolOf(stage);
  if (!tool) {
    const mayPassText = staysExact(upstream) && own.output === 'answer' && !own.rule && !stage.syntax.digests;
    if (!mayPassText) return { ...own, ...ends };
    return { ...upstream, ...ends, output: 'read', because: `${stage.words[0]} may pass a file's text on` };
  }
  const recurses = own.textTool === 'search' && findFlag(stage.flags, '-r -R');
  if (own.files?.length || recurses) return { ...own, ...ends };
  return { ...upstream, ...ends, echoes: undefined, ...(staysExact(upstream) ? {} : filtered(upstream, stage, tool)) };
}

/** What a filter does to lines, given its flags and its script. A `range` is picked and cut at both ends. */
function effectOf(stage: Arguments, tool: TextTool): TextTool['lines'] | 'range' {
  if (findFlag(stage.flags, tool.rewrites)) return 'rewrites';
  if (tool.operands !== 'script' || !findFlag(stage.flags, '-n')) return tool.lines;
  const script = operandsOf(stage, tool).scripts.join(';');
  if (PRINTS_START.test(script)) return 'first';
  return PRINTS_RANGES.test(script) ? 'range' : tool.lines;
}

/** How a text tool changes what `upstream` prints. */
function filtered({ output, picked, cut }: Part, stage: Arguments, tool: TextTool): Partial<Part> {
  const [program] = stage.words;
  const bytes = findFlag(stage.flags, tool.bytes);
  if (bytes) return { output: 'machine', because: `${program} ${bytes} works on bytes, not lines` };

  const effect = effectOf(stage, tool);
  const keepsStart = effect === 'keeps' || effect === 'first';
  if ((output === 'diff' || output === 'history') && !keepsStart)
    return { output: 'read', because: `${program} parts changed lines from their headers` };
  if (effect === 'rewrites')
    return { output: 'answer', rule: undefined, picked: true, because: `${program} reshapes the lines` };
  const partsNeighbours = effect === 'picks' || effect === 'sorts' || effect === 'merges';
  if (output === 'sql' && partsNeighbours)
    return { output: 'answer', because: `${program} parts rows from their header` };

  const picksByPattern = effect === 'picks' && !findFlag(stage.flags, '-v --invert-match');
  return {
    picked: picked || picksByPattern || effect === 'sorts' || effect === 'range',
    cut: cut || effect === 'first' || effect === 'last' || effect === 'range',
  };
}

// Carries an output's type through the later stages of a pipeline.
import { type Part, staysExact } from '../model/part.js';
import type { TextTool } from '../model/syntax.js';
import type { Arguments } from './arguments.js';
import { findFlag } from './flags.js';
import { effectOf, maxLinesOf } from './line-limits.js';
import { textToolOf } from './text-tools.js';

/** What comes out when `upstream` is piped into `stage`, which alone would print `own`. */
export function pipeInto(upstream: Part, stage: Arguments, own: Part): Part {
  const ends = { finishes: upstream.finishes && own.finishes, unattended: upstream.unattended && own.unattended };
  const tool = textToolOf(stage);
  if (!tool) {
    const mayPassText = staysExact(upstream) && own.output === 'answer' && !own.rule && !stage.syntax.digests;
    if (!mayPassText) return { ...own, ...ends };
    return {
      ...upstream,
      ...ends,
      maxLines: undefined,
      output: 'read',
      because: `${stage.words[0]} may pass a file's text on`,
    };
  }
  const recurses = own.textTool === 'search' && findFlag(stage.flags, '-r -R');
  if (own.files?.length || recurses) return { ...own, ...ends };
  const maxLines = maxLinesOf(stage, tool, upstream.maxLines);
  return {
    ...upstream,
    ...ends,
    maxLines,
    echoes: undefined,
    ...(staysExact(upstream) ? {} : filtered(upstream, stage, tool)),
  };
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
  if (output === 'blame' && effect === 'rewrites')
    return { output: 'read', because: `${program} may pass a file's text on` };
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

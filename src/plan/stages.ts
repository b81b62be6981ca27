// Carries an output's type through the later stages of a pipeline.
import { type Part, staysExact } from '../model/part.js';
import { filesOf, isSearchTool, type TextTool, textToolOf } from './readers.js';
import type { SimpleCommand } from './shell.js';
import { findFlag, programName } from './words.js';

/** Programs that only look at their input, so that what they print is no longer a file's text. */
const DIGESTS = /^(?:wc|jq|yq|md5sum|sha\d*sum|shasum|xargs)$/;

/** What comes out when `upstream` is piped into `stage`, which alone would print `own`. */
export function pipeInto(upstream: Part, stage: SimpleCommand, own: Part): Part {
  const program = programName(stage.argv[0] ?? '');
  const ends = { finishes: upstream.finishes && own.finishes, unattended: upstream.unattended && own.unattended };
  const tool = textToolOf(stage.argv);
  if (!tool) {
    const mayPassText = staysExact(upstream) && own.output === 'answer' && !own.rule && !DIGESTS.test(program);
    return mayPassText
      ? { ...upstream, ...ends, output: 'read', because: `${program} may pass a file's text on` }
      : { ...own, ...ends };
  }
  const opensFiles =
    filesOf(stage).length > 0 || (isSearchTool(stage.argv) && findFlag(stage.argv.slice(1), ['-r', '-R']));
  if (opensFiles) return { ...own, ...ends };
  return {
    ...upstream,
    ...ends,
    echoes: undefined,
    ...(staysExact(upstream) ? {} : filtered(upstream, stage.argv, tool)),
  };
}

/** `sed -n '5,9p'` passes lines on as `head` and `tail` do. */
function sedRange([program, flag, ...script]: readonly string[]): TextTool['keepsLines'] {
  const isRange =
    programName(program ?? '') === 'sed' && flag === '-n' && /^(?:\d+(?:,(?:\d+|\$))?p;?)+$/.test(script.join(''));
  return isRange ? { cuts: /^1,[\d$]+p$/.test(script.join('')) ? 'end' : 'start' } : undefined;
}

/** How a text tool changes what `upstream` prints. */
function filtered(upstream: Part, argv: readonly string[], tool: TextTool): Partial<Part> {
  const { output } = upstream;
  const program = programName(argv[0] ?? '');
  const has = (flags?: string): string | undefined => findFlag(argv.slice(1), flags?.split(' '));
  const filter = tool.keepsLines ?? sedRange(argv);
  const bytes = has(filter?.bytes);
  if (bytes) return { output: 'machine', because: `${program} ${bytes} works on bytes, not lines` };

  const keepsLines = filter && !has(filter.reshapes);
  if ((output === 'diff' || output === 'history') && (!keepsLines || filter.shuffles || filter.cuts === 'start')) {
    return { output: 'read', because: `${program} parts changed lines from their headers` };
  }
  if (!keepsLines) return { output: 'answer', rule: undefined, picked: true, because: `${program} reshapes the lines` };
  if (output === 'sql' && filter.shuffles)
    return { output: 'answer', because: `${program} parts rows from their header` };
  const picks = isSearchTool(argv)
    ? !has('-v --invert-match')
    : program === 'sort' || (program === 'sed' && filter.cuts === 'start');
  return { picked: upstream.picked || picks, cut: upstream.cut || filter.cuts !== undefined };
}

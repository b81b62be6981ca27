// Answers the plugin that `rclm install opencode` writes, which sends each handler's arguments with the directory.
import { mark } from '../../deliver/marks.js';
import type { Adapter, Agent } from '../adapter.js';
import { unframed } from '../frames.js';
import { forgetShown, onlyTextBlock, shortenBlocks, shortenResult, witnessResult } from '../result.js';
import { savedRest } from '../saved-output.js';
import { classifyAmong } from '../tools.js';
import { opencodeRead, opencodeShell } from './frames.js';
import { opencode } from './host.js';

interface Payload {
  /** An event's name. A tool's result has none. */
  type?: string;
  properties?: { sessionID: string };
  cwd?: string;
  input: { tool: string; sessionID: string; args: unknown };
  output: {
    output?: string;
    metadata?: { exit?: number | null; outputPath?: string };
    /** An MCP tool's result, in place of `output`. */
    content?: unknown;
    isError?: boolean;
  };
}

export const hook: Adapter<Payload> = ({ type, properties, cwd, input, output }, call) => {
  const agent: Agent = { ...call, cwd, ids: [(properties ?? input)?.sessionID] };
  if (type) return type === 'session.compacted' ? forgetShown(agent) : undefined;

  const use = { tool: input.tool, input: input.args };
  if (output.content) {
    // The host cuts an MCP result after the hook, by lines as well as by size.
    const shown = onlyTextBlock(output.content)?.text.split('\n', opencode.maxLines).join('\n');
    const cap = Buffer.from(shown ?? '').subarray(0, opencode.cap).length;
    const content = !output.isError && shortenBlocks(agent, { ...use, cap }, output.content);
    return content ? { content } : undefined;
  }

  const { output: text, metadata } = output;
  if (typeof text !== 'string') return undefined;
  const { kind } = classifyAmong(opencode.tools, use.tool, use.input);
  const frame = kind === 'shell' ? opencodeShell(text) : kind === 'read' ? opencodeRead(text) : unframed(text);
  if (!frame || kind === 'other') return witnessResult(agent, { ...use, exit: 0 }, text);
  const exit = kind === 'shell' ? metadata?.exit : 0;
  // The host never tells the model a status, and what is left of a shortened output should not be all it has to go by.
  const tail = exit ? `${frame.tail}\n${mark(`exit code ${exit}`)}` : frame.tail;
  const replacement = shortenResult(agent, {
    ...use,
    exit,
    frame: { ...frame, tail },
    ...savedRest(metadata?.outputPath, text),
  });
  return replacement && { output: replacement.text };
};

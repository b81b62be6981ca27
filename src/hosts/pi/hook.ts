// Answers the extension that `rclm install pi` writes, which sends each event with its session and directory.

import type { Adapter, Agent } from '../adapter.js';
import { type Frame, unframed } from '../frames.js';
import { forgetShown, onlyTextBlock, shortenResult, witnessResult } from '../result.js';
import { savedRest } from '../saved-output.js';
import { classifyAmong } from '../tools.js';
import { piFileTool, piShell } from './frames.js';
import { pi } from './host.js';

interface Payload {
  type: string;
  sessionId?: string;
  cwd?: string;
  toolName: string;
  /** Set when a script made the call and gets its result. */
  parentToolCallId?: string;
  input: unknown;
  content: unknown;
  isError?: boolean;
  details?: { fullOutputPath?: string };
}

export const hook: Adapter<Payload> = (payload, call) => {
  const agent: Agent = { ...call, cwd: payload.cwd, ids: [payload.sessionId] };
  if (payload.type.startsWith('session_')) return forgetShown(agent);
  const text = payload.type === 'tool_result' && !payload.parentToolCallId && replace(payload, agent);
  return text ? { content: [{ type: 'text', text }] } : undefined;
};

function replace({ toolName: tool, input, content, isError, details }: Payload, agent: Agent): string | undefined {
  const text = onlyTextBlock(content)?.text;
  if (text === undefined) return undefined;
  const frame = frameOf(tool, input, text, isError);
  if (!frame) return witnessResult(agent, { tool, input, exit: isError ? 1 : 0 }, text);
  return shortenResult(agent, { tool, input, exit: 0, frame, ...savedRest(details?.fullOutputPath, text) })?.text;
}

/** Undefined for a result that passes through. */
function frameOf(tool: string, input: unknown, text: string, isError?: boolean): Frame | undefined {
  const { kind } = classifyAmong(pi.tools, tool, input);
  if (isError) {
    // An error with no status line is the host's own, such as a missing file.
    const frame = kind === 'shell' ? piShell(text) : undefined;
    return frame?.tail ? frame : undefined;
  }
  if (kind === 'shell' || tool.startsWith('mcp__')) return unframed(text);
  return kind === 'other' ? undefined : piFileTool(text);
}

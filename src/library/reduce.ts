import { callFor, identify } from '../compact/calls.js';
import { isRecall } from '../compact/recall-tool.js';
import type { ToolKind } from '../compact/types.js';
import { CALL_KINDS } from '../model/call.js';
import { shorten } from '../shorten.js';
import { UsageError } from '../usage-error.js';
import { surroundingsFor } from './surroundings.js';
import type { ReduceOptions, Shortened } from './types.js';

/** What a tool returned. Name the shell line, or the tool and its arguments. */
export interface ToolResult {
  output: string;
  /** The shell line that printed it. */
  command?: string;
  /** Absent or null when unknown, which is not success. */
  exit?: number | null;
  tool?: string;
  input?: unknown;
  /** For a tool that rclm does not know by name. */
  kind?: ToolKind;
}

/** Shortens one tool result, and archives the original. */
export function reduce(result: ToolResult, options: ReduceOptions = {}): Shortened {
  const { output, command, exit, tool = '', input, kind } = result;
  if (typeof output !== 'string') throw new UsageError(`output must be text, got ${typeof output}`);
  if (kind !== undefined && !CALL_KINDS.includes(kind))
    throw new UsageError(`kind must be one of ${CALL_KINDS.join(', ')}, got "${kind}"`);
  if (isRecall(tool)) return { text: output };

  const known =
    command === undefined
      ? identify({ name: tool, input }, new Map(kind && [[tool, kind]]))
      : { kind: kind ?? 'shell', command, tool, input };
  const call = callFor({ ...known, tool: tool || undefined, exit }, output);
  const { shown, changed, id } = shorten(call, Buffer.from(output), surroundingsFor(options));
  const text = changed ? shown.toString() : output;
  return id ? { text, id } : { text };
}

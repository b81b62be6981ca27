import type { Adapter, Agent } from '../adapter.js';
import { shortenBlocks } from '../result.js';
import { rewriteLine } from '../wrap/rewrite.js';
import { cursorPermissions } from './rules.js';

interface Payload {
  hook_event_name: string;
  /** May be empty. */
  cwd?: string;
  workspace_roots?: string[];
  tool_name: string;
  tool_input: { command?: string };
  /** The result, as JSON text. */
  tool_output: string;
}

export const hook: Adapter<Payload> = (payload, call) => {
  const { hook_event_name: event, tool_name: tool, tool_input: input } = payload;
  const agent: Agent = { ...call, cwd: payload.cwd || payload.workspace_roots?.[0] };
  if (event === 'preToolUse' && tool === 'Shell') {
    const command = rewriteLine(input.command, agent, () => cursorPermissions(agent));
    return command ? { permission: 'allow', updated_input: { ...input, command } } : undefined;
  }
  if (event !== 'postToolUse' || !tool.startsWith('MCP:')) return undefined;
  const result = JSON.parse(payload.tool_output);
  const content = !result.isError && shortenBlocks(agent, { tool, input }, result.content);
  return content ? { updated_mcp_tool_output: { ...result, content } } : undefined;
};

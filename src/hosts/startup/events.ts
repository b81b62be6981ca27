// The hook of a host whose results cannot be replaced. It only keeps true what the shell route refers back to.
import type { Agent, Hook } from '../adapter.js';
import { forgetShown, witnessResult } from '../result.js';
import { openIn, SUB_AGENT } from './sessions.js';

export interface Event {
  hook_event_name: string;
  session_id: string;
  cwd?: string;
  tool_name?: string;
  tool_input?: { file_path?: string; path?: string };
}

export function followEvent(event: Event, call: Hook): undefined {
  const { hook_event_name: name, session_id: session, tool_name: tool = '', tool_input: input } = event;
  const agent: Agent = { ...call, cwd: event.cwd, ids: [session] };
  const open = openIn(call.host.name, call.env);
  switch (name) {
    case 'SessionStart':
      if (!open?.names().includes(session)) open?.start(session);
      return forgetShown(agent);
    case 'SessionEnd':
      return open?.end(session);
    case 'SubagentStart':
      return open?.start(SUB_AGENT);
    case 'SubagentStop':
      return open?.end(SUB_AGENT);
    // The user may have taken turns back before a prompt, which has no event of its own.
    case 'UserPromptSubmit':
    case 'PreCompact':
      return forgetShown(agent);
    // After a read or an edit by the host's own tool, the agent may know another version of the file.
    // Only the path is noted: what was written may be a sub-agent's, which the main agent has not seen.
    case 'PostToolUse':
      return witnessResult(agent, { tool, input: { path: input?.file_path ?? input?.path }, exit: 0 }, '');
    default:
      return undefined;
  }
}

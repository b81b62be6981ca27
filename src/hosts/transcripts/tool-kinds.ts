import type { Call } from '../../model/call.js';
import { HOSTS } from '../all.js';
import { classifyAmong, kindAmong, type ToolNames } from '../tools.js';

/** Names that agents outside the registry give their tools. */
const OTHER_TOOLS: ToolNames = { shell: ['execute_command'] };

/** For a call of any agent, as in a transcript or a request. A hook knows its host, and asks only about that one. */
export function classifyTool(tool: string, input: unknown): Pick<Call, 'kind' | 'command' | 'commands'> {
  const tools = HOSTS.find((host) => kindAmong(host.tools, tool))?.tools;
  return withCommands(classifyAmong(tools ?? OTHER_TOOLS, tool, input), tool, input);
}

/** Adds the commands that a call runs, where it is a script. */
export function withCommands<T extends Pick<Call, 'kind' | 'commands'>>(call: T, tool = '', input?: unknown): T {
  if (call.kind !== 'other') return call;
  const commands = HOSTS.flatMap((host) => host.commandsIn?.(tool, input) ?? []);
  return commands.length > 0 ? { ...call, commands } : call;
}

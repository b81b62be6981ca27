// Answers the plugin that `rclm install cline` writes, which sends each result with the agent that it is for.
import type { Adapter, Agent } from '../adapter.js';
import { split, unframed } from '../frames.js';
import { shortenBlocks, shortenResult, witnessResult } from '../result.js';
import { kindAmong } from '../tools.js';
import { cline } from './host.js';

interface Payload {
  cwd?: string;
  conversationId?: string;
  agentId?: string;
  /** Changes whenever an earlier result leaves the model's context or is altered there. */
  history: string;
  tool: string;
  input: { commands?: unknown[]; files?: unknown[] };
  output: unknown;
}

/** One call runs several commands, or reads several files, and has such an item for each. */
interface Item {
  query: string;
  result: unknown;
  success: boolean;
}

const FAILURE = /^\[Command exited with code (-?\d+)\]\n/;

export const hook: Adapter<Payload> = ({ cwd, conversationId, agentId, history, tool, input, output }, call) => {
  const agent: Agent = { ...call, cwd, ids: [conversationId, agentId], turn: { id: history, follows: () => false } };
  const kind = kindAmong(cline.tools, tool);
  if (kind === 'shell') return replaceCommands(agent, tool, input.commands ?? [], output as Item[]);
  if (kind) {
    // The text does not count as shown, but the agent may now know another version of these files.
    const exit = [output].flat().some((item) => Object(item).success === false) ? 1 : 0;
    for (const one of input.files ?? [input]) witnessResult(agent, { tool, input: one, exit }, '');
    return undefined;
  }
  // An MCP tool is named SERVER__TOOL.
  const reply = output as { content?: unknown; isError?: boolean };
  const content = tool.includes('__') && !reply.isError && shortenBlocks(agent, { tool, input }, reply.content);
  return content ? { output: { ...reply, content } } : undefined;
};

function replaceCommands(agent: Agent, tool: string, commands: unknown[], items: Item[]): object | undefined {
  const output = items.map((item, at) => {
    // `query` is cut short for a long command.
    const command = commands.length === items.length ? commands[at] : undefined;
    if (typeof command !== 'string' || typeof item.result !== 'string') return item;
    const frame = item.success ? unframed(item.result) : split(item.result, FAILURE, /$/);
    // A failure with no status is the host's own, such as a timeout.
    if (!frame) return item;
    const exit = Number(FAILURE.exec(frame.head)?.[1] ?? 0);
    const result = shortenResult(agent, { tool, input: { command }, exit, frame })?.text;
    return result === undefined ? item : { ...item, result };
  });
  return output.some((item, at) => item !== items[at]) ? { output } : undefined;
}

// The step that all result hooks share: from a host's tool result to a Call, and from its delivery back to text.
import type { AgentCall } from '../conversation/conversation.js';
import type { Delivery } from '../deliver/deliver.js';
import { isRecallNote } from '../deliver/marks.js';
import { capOf } from '../model/host.js';
import { type Surroundings, shorten, witness } from '../shorten.js';
import { liveSurroundings } from '../surroundings.js';
import type { Agent } from './adapter.js';
import { type Frame, unframed } from './frames.js';
import { recallCommandOf } from './shell-word.js';
import { classifyAmong } from './tools.js';
import { isInBackground } from './turns.js';

export interface ToolUse
  extends Pick<AgentCall, 'input' | 'exit' | 'cap' | 'alreadyReduced' | 'ranWhole' | 'numberedFrom'> {
  tool: string;
}

export interface ToolResult extends ToolUse {
  frame: Frame;
  /** The whole output, where the host has cut `frame.body` from it. */
  whole?: Buffer;
  /** Has the last word on a replacement. */
  accepts?: (text: string) => boolean;
}

export interface Replacement {
  text: string;
  delivery: Delivery;
}

interface TextBlock {
  type: 'text';
  text: string;
}

/** Undefined when the host's own result is to stay. */
export function shortenResult(agent: Agent, { frame, whole, accepts, ...use }: ToolResult): Replacement | undefined {
  const { head, body, tail, exit = use.exit } = frame;
  const limit = use.cap ?? capOf(agent.host, exit) ?? Number.POSITIVE_INFINITY;
  const call = { ...callOf(agent, { ...use, exit }), wasSaved: whole !== undefined };
  if (Number.isFinite(limit)) call.cap = limit - head.length - tail.length;
  else delete call.cap;
  call.alreadyReduced ||= call.kind === 'shell' && cameThroughRclm(call.command ?? '', body);

  const framed = (shown: Buffer): string => {
    const text = shown.toString();
    return head + (tail.startsWith('\n') ? text.replace(/\n$/, '') : text) + tail;
  };
  const delivery = shorten(call, whole ?? Buffer.from(body), {
    ...surroundingsOf(agent),
    accepts: (shown) => {
      const text = framed(shown);
      return !isInBackground(agent.env) && text.length <= limit && (accepts?.(text) ?? true);
    },
  });
  return delivery.changed ? { text: framed(delivery.shown), delivery } : undefined;
}

/** Shortens an MCP result. Images and results in several blocks pass through. */
export function shortenBlocks(agent: Agent, use: ToolUse, blocks: unknown): TextBlock[] | undefined {
  const block = onlyTextBlock(blocks);
  const text = block && shortenResult(agent, { exit: 0, ...use, frame: unframed(block.text) })?.text;
  return text === undefined ? undefined : [{ ...block, type: 'text', text }];
}

export function onlyTextBlock(blocks: unknown): TextBlock | undefined {
  const [block, ...others] = Array.isArray(blocks) ? blocks : [];
  return block?.type === 'text' && typeof block.text === 'string' && others.length === 0 ? block : undefined;
}

/** Notes a result that stays as the host made it. */
export function witnessResult(agent: Agent, use: ToolUse, text: string): undefined {
  witness(witnessedCall(agent, use), Buffer.from(text), surroundingsOf(agent));
}

/** The same, where the host can show a line beside the result. It returns the lesson on the bypass when that is due. */
export function witnessAndTeach(agent: Agent, use: ToolUse, text: string): string | undefined {
  return witness(witnessedCall(agent, use), Buffer.from(text), surroundingsOf(agent), true);
}

const witnessedCall = (agent: Agent, use: ToolUse): AgentCall =>
  callOf(agent, { cap: capOf(agent.host, use.exit), ...use });

/** The agent's context was compacted, cleared or switched. */
export function forgetShown(agent: Agent): undefined {
  surroundingsOf(agent).conversation?.reset();
}

function callOf({ host }: Agent, use: ToolUse): AgentCall {
  return { ...use, ...classifyAmong(host.tools, use.tool, use.input), agent: host.name, host };
}

function surroundingsOf({ host, env, cwd, launcher, ids, turn }: Agent): Surroundings {
  const isKnown = ids?.every((id) => typeof id === 'string' && id !== '');
  const session = ids && isKnown ? [host.name, ...ids].join(':') : undefined;
  return liveSurroundings({ env, cwd, session, turn, recallCommand: recallCommandOf(launcher) });
}

/** A typed prefix shows in the line. An alias shows only in the note that it left. */
export function cameThroughRclm(line: string, output: string): boolean {
  return /\brclm'? run /.test(line) || output.split('\n').some(isRecallNote);
}

import type { Adapter, Agent } from '../adapter.js';
import { unframed } from '../frames.js';
import { forgetShown, shortenResult, witnessResult } from '../result.js';
import { classifyAmong } from '../tools.js';
import { COMPACTED, copilotShell } from './frames.js';
import { copilot } from './host.js';
import { recallOnlyLauncher } from './recall-only.js';
import { COPILOT_NOTICE, readCopilotOutput } from './saved-output.js';

interface Payload {
  /** A sub-agent has its own. */
  sessionId: string;
  cwd: string;
  toolName: string;
  toolArgs: unknown;
  toolResult?: { resultType: string; textResultForLlm: string; binaryResultsForLlm?: unknown[] };
}

/** The user may have rewound the conversation before a prompt, which has no event of its own. */
const RESETS = ['sessionStart', 'preCompact', 'userPromptSubmitted'];

export const hook: Adapter<Payload> = (payload, call) => {
  const launcher = recallOnlyLauncher(call.launcher, call.env);
  const agent: Agent = { ...call, launcher, cwd: payload.cwd, ids: [payload.sessionId] };
  if (RESETS.includes(call.event ?? '')) return forgetShown(agent);
  const textResultForLlm = replace(payload, agent);
  return textResultForLlm ? { modifiedResult: { ...payload.toolResult, textResultForLlm } } : undefined;
};

function replace({ toolName: tool, toolArgs: input, toolResult }: Payload, agent: Agent): string | undefined {
  const text = toolResult?.textResultForLlm;
  if (typeof text !== 'string' || toolResult?.resultType !== 'success' || toolResult.binaryResultsForLlm?.length)
    return undefined;
  const { kind } = classifyAmong(copilot.tools, tool, input);
  // MCP tools are named SERVER-TOOL, and no built-in tool has a dash.
  const isKnown = kind !== 'other' || tool.includes('-');
  const frame = kind === 'shell' ? copilotShell(text) : unframed(text);
  const use = { tool, input, exit: kind === 'shell' ? frame?.exit : 0 };
  const whole = readCopilotOutput(text);
  if (!frame || !isKnown || text.startsWith(COMPACTED) || (COPILOT_NOTICE.test(text) && !whole))
    return witnessResult(agent, use, frame?.body ?? text);
  return shortenResult(agent, { ...use, frame, whole })?.text;
}

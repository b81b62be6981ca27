import type { Adapter, Agent } from '../adapter.js';
import { briefing } from '../briefing.js';
import { copilotShell, unframed } from '../frames.js';
import { forgetShown, shortenResult, witnessResult } from '../result.js';
import { COPILOT_NOTICE, readCopilotOutput } from '../saved-output.js';
import { classifyTool } from '../transcripts/tool-kinds.js';
import { recallOnlyLauncher } from './recall-only.js';

interface Payload {
  /** A sub-agent has its own. */
  sessionId: string;
  cwd: string;
  toolName: string;
  toolArgs: unknown;
  toolResult?: { resultType: string; textResultForLlm: string; binaryResultsForLlm?: unknown[] };
}

/** The host has a reducer of its own for a few tools. */
const COMPACTED = 'Shell output was automatically compacted.';

export const copilot: Adapter<Payload> = (payload, hook) => {
  const launcher = recallOnlyLauncher(hook.launcher, hook.env);
  const agent: Agent = { ...hook, launcher, cwd: payload.cwd, ids: [payload.sessionId] };
  // The user may have rewound the conversation before a prompt, which has no event.
  if (hook.event === 'preCompact' || hook.event === 'userPromptSubmitted') return forgetShown(agent);
  if (hook.event === 'sessionStart') {
    forgetShown(agent);
    const additionalContext = briefing(agent);
    return additionalContext ? { additionalContext } : undefined;
  }
  const textResultForLlm = replace(payload, agent);
  return textResultForLlm ? { modifiedResult: { ...payload.toolResult, textResultForLlm } } : undefined;
};

function replace({ toolName: tool, toolArgs: input, toolResult }: Payload, agent: Agent): string | undefined {
  const text = toolResult?.textResultForLlm;
  if (typeof text !== 'string' || toolResult?.resultType !== 'success' || toolResult.binaryResultsForLlm?.length)
    return undefined;
  const { kind } = classifyTool(tool, input);
  // MCP tools are named SERVER-TOOL, and no built-in tool has a dash.
  const isKnown = kind !== 'other' || tool.includes('-');
  const frame = kind === 'shell' ? copilotShell(text) : unframed(text);
  const use = { tool, input, exit: kind === 'shell' ? frame?.exit : 0 };
  const whole = readCopilotOutput(text);
  if (!frame || !isKnown || text.startsWith(COMPACTED) || (COPILOT_NOTICE.test(text) && !whole))
    return witnessResult(agent, use, frame?.body ?? text);
  return shortenResult(agent, { ...use, frame, whole })?.text;
}

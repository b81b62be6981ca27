import { firstShownNumber } from '../../conversation/numbers/first-shown.js';
import type { Adapter, Agent } from '../adapter.js';
import { unframed } from '../frames.js';
import { forgetShown, shortenBlocks, shortenResult, type ToolUse, witnessAndTeach, witnessResult } from '../result.js';
import { readSavedOutput } from '../saved-output.js';
import { warningUser } from '../warn-user.js';
import { rewriteLine } from '../wrap/rewrite.js';
import { isOwnPrefix, PREFIX_VARIABLE } from './prefix.js';
import { claudePermissions } from './rules.js';
import { claudeTurn } from './turn.js';

interface Payload {
  hook_event_name: string;
  session_id: string;
  /** Only inside a sub-agent. */
  agent_id?: string;
  prompt_id?: string;
  transcript_path: string;
  cwd: string;
  permission_mode?: string;
  tool_name: string;
  tool_input: { command?: string };
  tool_response?: Response;
  error?: string;
  cursor_version?: string;
}

interface Response {
  stdout?: string;
  interrupted?: boolean;
  isImage?: boolean;
  backgroundTaskId?: string;
  /** Set when a status other than 0 counts as success, as for `grep` with no match. */
  returnCodeInterpretation?: string;
  persistedOutputPath?: string;
  persistedOutputSize?: number;
  type?: string;
  file?: { content: string; startLine: number; truncatedByTokenCap?: boolean };
  content?: string;
  filenames?: string[];
}

/** The longest results that are known to reach the model whole. */
const MCP_CAP = 42_000;
const SEARCH_CAP = 20_000;

const answer: Adapter<Payload> = (payload, call) => {
  const { hook_event_name: event, tool_name: tool, tool_input: input, tool_response: response } = payload;
  // Cursor and Copilot run Claude Code's hooks too. Copilot sends no `tool_response`.
  if (payload.cursor_version) return undefined;
  const agent: Agent = { ...call, cwd: payload.cwd, ids: [payload.session_id, payload.agent_id ?? 'main'] };
  if (payload.prompt_id && !payload.agent_id) agent.turn = claudeTurn(payload.prompt_id, payload.transcript_path);
  const reply = (field: string, value: unknown): object | undefined =>
    value ? { hookSpecificOutput: { hookEventName: event, [field]: value } } : undefined;
  const isPrefixed = tool === 'Bash' && isOwnPrefix(call.env[PREFIX_VARIABLE]);
  const use = { tool, input, alreadyReduced: isPrefixed, ranWhole: isPrefixed };

  switch (event) {
    // A sub-agent's compaction has no start event.
    case 'SessionStart':
    case 'PreCompact':
      return forgetShown(agent);
    case 'PreToolUse': {
      const permissions = () => claudePermissions(agent, payload.permission_mode);
      const command = tool === 'Bash' && rewriteLine(input.command, agent, permissions);
      return reply('updatedInput', command && { ...input, command });
    }
    case 'PostToolUse':
      return reply('updatedToolOutput', response && replace(agent, { ...use, exit: 0 }, response));
    case 'PostToolUseFailure': {
      const [status = '', exit = 1] = /^Exit code (\d+)\n?/.exec(payload.error ?? '') ?? [];
      const text = payload.error?.slice(status.length) ?? '';
      return reply('additionalContext', witnessAndTeach(agent, { ...use, exit: Number(exit) }, text));
    }
    default:
      return undefined;
  }
};

export const hook = warningUser(answer);

/** A replacement must have the shape of the tool's own response. */
function replace(agent: Agent, use: ToolUse, response: Response): object | undefined {
  if (use.tool === 'Bash') return replaceCommand(agent, use, response);
  if (use.tool === 'Read') return replaceRead(agent, use, response);
  if (use.tool === 'Grep' || use.tool === 'Glob') return replaceSearch(agent, { ...use, cap: SEARCH_CAP }, response);
  if (use.tool.startsWith('mcp__')) return shortenBlocks(agent, { ...use, cap: MCP_CAP }, response);
  // The ledger needs a new task's id. An edit's response holds the whole file, which the model is not shown.
  return witnessResult(agent, use, use.tool === 'TaskCreate' ? JSON.stringify(response) : '');
}

function replaceCommand(agent: Agent, use: ToolUse, response: Response): object | undefined {
  const { persistedOutputPath, persistedOutputSize: _, ...kept } = response;
  const { stdout, interrupted, isImage, backgroundTaskId, returnCodeInterpretation } = response;
  if (typeof stdout !== 'string' || interrupted || isImage || backgroundTaskId) return undefined;
  const whole = persistedOutputPath ? readSavedOutput(persistedOutputPath) : undefined;
  if (persistedOutputPath && !whole) return undefined;
  const replacement = shortenResult(agent, {
    ...use,
    exit: returnCodeInterpretation ? null : 0,
    frame: unframed(stdout),
    whole,
  });
  return replacement && { ...kept, stdout: replacement.text };
}

function replaceRead(agent: Agent, use: ToolUse, response: Response): object | undefined {
  const { type, file } = response;
  if (type !== 'text' || typeof file?.content !== 'string' || !Number.isInteger(file.startLine)) return undefined;
  const replacement = shortenResult(agent, {
    ...use,
    // The host cuts a read before the hook, never after.
    cap: Number.POSITIVE_INFINITY,
    numberedFrom: file.startLine,
    frame: unframed(file.content),
    // The host's notice of its cut goes by the lines that the response has.
    accepts: () => !file.truncatedByTokenCap,
  });
  if (!replacement) return undefined;
  const content = replacement.text.replace(/\n$/, '');
  const startLine = firstShownNumber(file.startLine, replacement.delivery);
  return { ...response, file: { ...file, content, startLine, numLines: content.split('\n').length } };
}

function replaceSearch(agent: Agent, use: ToolUse, response: Response): object | undefined {
  const { content, filenames = [] } = response;
  if (![content ?? '', ...filenames].every((text) => typeof text === 'string')) return undefined;
  const text = shortenResult(agent, { ...use, frame: unframed(content ?? filenames.join('\n')) })?.text.trimEnd();
  if (!text) return undefined;
  return content === undefined ? { ...response, filenames: text.split('\n') } : { ...response, content: text };
}

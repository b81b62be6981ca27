// Gemini CLI lets a hook replace a result only by a "tail call": another tool's result stands in for it.

import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { removeFile, temporaryPath } from '../../archive/private-files.js';
import { recallNote } from '../../deliver/marks.js';
import type { Adapter, Agent } from '../adapter.js';
import type { Frame } from '../frames.js';
import { forgetShown, shortenResult, witnessResult } from '../result.js';
import { runningIn } from '../running.js';
import { recallCommandOf } from '../shell-word.js';
import { classifyAmong } from '../tools.js';
import { warningUser } from '../warn-user.js';
import { geminiFileTool, geminiShell, geminiUntrusted } from './frames.js';
import { gemini } from './host.js';
import { hasUnreadReplacement, obstacleToReading } from './read-file.js';

interface Payload {
  hook_event_name: string;
  session_id: string;
  transcript_path: string;
  cwd: string;
  trigger?: string;
  tool_name: string;
  tool_input: { file_path?: string; agent_name?: string };
  tool_response: { llmContent: string | { text?: string }[]; error?: unknown };
  /** Set on the result of a tail call. */
  original_request_name?: string;
}

const SUB_AGENT_TOOL = 'invoke_agent';
/** Built in, and known to have `read_file`. A user's own sub-agent may have only the shell. */
const READING_SUB_AGENTS = ['generalist', 'codebase_investigator'];
/** Past either, `read_file` cuts what it reads. */
const MAX_LINES = 2000;
const MAX_LINE_LENGTH = 2000;

const answer: Adapter<Payload> = (payload, call) => {
  const { hook_event_name: event, session_id: session, tool_name: tool } = payload;
  const agent: Agent = { ...call, cwd: payload.cwd, ids: [session] };
  // A sub-agent's calls carry its parent's id.
  const subAgents = runningIn(call.env, `gemini-${session}`);
  if (event === 'SessionStart') {
    subAgents.forget();
    return forgetShown(agent);
  }
  // The automatic trigger fires before every request, whether or not anything is compressed.
  if (event === 'PreCompress' && payload.trigger === 'manual') return forgetShown(agent);
  // The user may have rewound the conversation before this prompt, which has no event.
  if (event === 'BeforeAgent') return forgetShown(agent);
  if (event === 'BeforeTool' && tool === SUB_AGENT_TOOL) return subAgents.start(payload.tool_input.agent_name ?? '');
  if (event !== 'AfterTool') return undefined;
  if (tool === SUB_AGENT_TOOL) return subAgents.end(payload.tool_input.agent_name ?? '');
  const running = subAgents.names();
  const hasReadFile = tool === 'read_file' || running.every((name) => READING_SUB_AGENTS.includes(name));
  return afterTool(payload, running.length > 0 ? { ...agent, ids: undefined } : agent, hasReadFile);
};

export const hook = warningUser(answer);

function afterTool(payload: Payload, agent: Agent, hasReadFile: boolean): object | undefined {
  const { tool_name: tool, tool_input: input, tool_response: response } = payload;
  // `read_file` reaches the project's temp folder, which holds the transcripts. Anywhere else the model gets an error.
  const projectTemp = dirname(dirname(payload.transcript_path));
  const folder = join(projectTemp, 'rclm');
  if (payload.original_request_name) {
    if (dirname(input.file_path ?? '') === folder) removeFile(input.file_path as string);
    return undefined;
  }

  const { llmContent, error } = response;
  const text = Array.isArray(llmContent) && llmContent.length === 1 ? llmContent[0]?.text : llmContent;
  if (typeof text !== 'string' || !isAbsolute(projectTemp) || !statSync(projectTemp).isDirectory()) return undefined;
  const frame = error ? undefined : frameOf(tool, input, text);
  if (!frame) return witnessResult(agent, { tool, input, exit: error ? 1 : null }, error ? text : '');

  const ending = `.${encodeURIComponent(payload.session_id)}.txt`;
  const file_path = temporaryPath(folder) + ending;
  const accepts = (replacement: string): boolean => {
    const lines = replacement.split('\n');
    if (lines.length > MAX_LINES || lines.some(({ length }) => length > MAX_LINE_LENGTH)) return false;
    // Repacked JSON loses its escapes, and so could come to spell the end of the frame.
    if (frameEnds(replacement) > frameEnds(text)) return false;
    if (!hasReadFile || hasUnreadReplacement(folder, ending) || obstacleToReading(file_path, agent)) return false;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(file_path, withNoteFirst(lines, agent), { mode: 0o600, flag: 'wx' });
    return true;
  };
  if (shortenResult(agent, { tool, input, exit: 0, frame, accepts }))
    return { hookSpecificOutput: { tailToolCallRequest: { name: 'read_file', args: { file_path } } } };
  removeFile(file_path);
  return undefined;
}

function frameOf(tool: string, input: unknown, text: string): Frame | undefined {
  const { kind } = classifyAmong(gemini.tools, tool, input);
  if (kind === 'shell') return geminiShell(text);
  if (kind !== 'other') return geminiFileTool(text);
  return tool.startsWith('mcp_') ? geminiUntrusted(text) : undefined;
}

/**
 * Puts the recall note first. There it outlasts the host's later cut, and stands outside the frame for untrusted text,
 * whose words a command may not use unasked. A line that only resembles the note stays inside.
 */
function withNoteFirst(lines: string[], { launcher }: Agent): string {
  const isOwn = (line: string): boolean => {
    const command = `${recallCommandOf(launcher)} ${/ ([0-9a-f]+)\]$/.exec(line)?.[1]}`;
    return line === recallNote(command, true) || line === recallNote(command, false);
  };
  const at = lines.findLastIndex(isOwn);
  return (at < 0 ? lines : [lines[at], ...lines.toSpliced(at, 1)]).join('\n');
}

const frameEnds = (text: string): number => text.split('</untrusted_context>').length;

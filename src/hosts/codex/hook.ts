import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Adapter, Agent } from '../adapter.js';
import { readFilePart } from '../file-part.js';
import { witnessResult } from '../result.js';
import { startupVariables } from '../startup/files.js';
import { rewriteLine } from '../wrap/rewrite.js';
import { codex } from './host.js';
import { codexPermissions } from './rules.js';

interface Payload {
  hook_event_name: string;
  session_id: string;
  /** Only inside a sub-agent. */
  agent_id?: string;
  /** The call's, which need not be the session's. */
  cwd: string;
  transcript_path?: string | null;
  tool_name: string;
  tool_input: { command?: string };
  tool_use_id?: string;
  tool_response?: string;
}

const TRANSCRIPT_START_BYTES = 8192;

export const hook: Adapter<Payload> = ({ hook_event_name: hookEventName, ...payload }, call) => {
  const agent: Agent = { ...call, cwd: payload.cwd };
  // Codex's results cannot be replaced, so edits and plans only feed the ledger.
  if (hookEventName === 'PostToolUse') {
    const { tool_name: tool, tool_input: input, tool_response: text = '' } = payload;
    const exit = tool === 'apply_patch' && !/^Success\./m.test(text) ? 1 : 0;
    return witnessResult({ ...agent, ids: [payload.agent_id ?? payload.session_id] }, { tool, input, exit }, text);
  }
  if (hookEventName !== 'PreToolUse' || payload.tool_name !== 'Bash') return undefined;
  // A project's hook leaves the work to the user's start-up files, which would not know a rewritten line.
  if (existsSync(join(startupVariables(codex.name, call.env).ZDOTDIR, '.zshenv'))) return undefined;

  // The model's own calls have the API's ids. A script's calls, in code mode, have ids that Codex makes.
  const modelReads = payload.tool_use_id?.startsWith('call_');
  const command = rewriteLine(payload.tool_input.command, agent, ({ scriptWraps }) => ({
    ...codexPermissions(agent, modelReads ? 'known' : scriptWraps, sessionFolder(payload)),
    mayBeParsed: !modelReads,
  }));
  if (!command) return undefined;
  // Codex drops a rewrite that lacks "allow". It skips neither the sandbox nor an approval.
  const updatedInput = { ...payload.tool_input, command };
  return { hookSpecificOutput: { hookEventName, permissionDecision: 'allow', updatedInput } };
};

/** Only the first record of the transcript says where the session was started. */
function sessionFolder({ transcript_path: path }: Pick<Payload, 'transcript_path'>): string | undefined {
  const start = path && existsSync(path) ? readFilePart(path, 'first', TRANSCRIPT_START_BYTES).toString() : '';
  const quoted = /"cwd":("(?:[^"\\]|\\.)*")/.exec(start)?.[1];
  return quoted && JSON.parse(quoted);
}

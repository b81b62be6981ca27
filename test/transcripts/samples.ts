// One small conversation in each host's format: a failing command, a read, an empty result, a compaction,
// and a last call whose result was never written.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { readTranscripts } from '../../src/hosts/transcripts/read.js';

export const TIME = '2026-03-01T10:00:00.000Z';
export const FAILURE = 'checking 語\nerror: no such target';
export const SOURCE = 'export const answer = 42;\n';

const text = (text) => [{ type: 'text', text }];

export const claudeCall = (id, name, input, extra = {}) => ({
  type: 'assistant',
  sessionId: 's',
  uuid: `call-${id}`,
  timestamp: TIME,
  message: { role: 'assistant', model: 'm', content: [{ type: 'tool_use', id, name, input }] },
  ...extra,
});
export const claudeResult = (id, content, is_error = false, extra = {}) => ({
  type: 'user',
  sessionId: 's',
  uuid: `result-${id}`,
  message: { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content, is_error }] },
  ...extra,
});

export const codexItem = (payload) => ({ timestamp: TIME, type: 'response_item', payload });
export const codexCall = (call_id, name, input) =>
  codexItem({ type: 'function_call', call_id, name, arguments: JSON.stringify(input) });
export const codexOutput = (call_id, output) => codexItem({ type: 'function_call_output', call_id, output });
export const codexHeader = (status) =>
  `Chunk ID: 1f\nWall time: 0.1 seconds\n${status}\nOriginal token count: 9\nOutput:\n`;

const geminiTurn = (id, name, args, output) => ({
  id,
  timestamp: TIME,
  type: 'gemini',
  content: '',
  model: 'm',
  toolCalls: [
    {
      id,
      name,
      args,
      status: 'success',
      result: output === undefined ? null : [{ functionResponse: { id, name, response: { output } } }],
    },
  ],
});
const geminiShell = (body) => `<untrusted_context>\nOutput: ${body}\nProcess Group PGID: 7\n</untrusted_context>`;

const piEntry = (message) => ({ type: 'message', timestamp: TIME, message });
const piCall = (id, name, input) =>
  piEntry({ role: 'assistant', model: 'm', content: [{ type: 'toolCall', id, name, arguments: input }] });
const piResult = (toolCallId, output, isError = false) =>
  piEntry({ role: 'toolResult', toolCallId, content: text(output), isError });

const opencodeTurn = (tool, state) => ({
  info: { role: 'assistant', modelID: 'm', time: { created: Date.parse(TIME) } },
  parts: [{ type: 'tool', tool, state }],
});

const copilotEvent = (type, data) => ({ type, timestamp: TIME, data });
const copilotCall = (toolCallId, name, input) => [
  copilotEvent('assistant.message', {
    model: 'm',
    content: '',
    toolRequests: [{ toolCallId, name, arguments: input }],
  }),
  copilotEvent('tool.execution_start', { toolCallId, toolName: name, arguments: input }),
];
const copilotResult = (toolCallId, content) =>
  copilotEvent('tool.execution_complete', { toolCallId, success: true, result: { content } });

const step = (source, type, rest) => ({ step_index: 1, source, type, status: 'DONE', created_at: TIME, ...rest });
export const antigravityCall = (name, args) => step('MODEL', 'PLANNER_RESPONSE', { tool_calls: [{ name, args }] });
export const antigravityResult = (type, content) => step('MODEL', type, { content });
const antigravityShell = (code, output) =>
  antigravityResult(
    'RUN_COMMAND',
    `Created At: ${TIME}\nCompleted At: ${TIME}\n\n\t\tThe command exited with code ${code}.\n\t\tOutput:\n\t\t${output}`,
  );

export const SAMPLES: Record<string, object[]> = {
  claude: [
    { type: 'file-history-snapshot', snapshot: {} },
    { type: 'user', sessionId: 's', uuid: 'u', message: { role: 'user', content: 'Fix it' } },
    claudeCall('1', 'Bash', { command: 'make check' }),
    claudeResult('1', `Exit code 2\n${FAILURE}`, true),
    claudeCall('2', 'Read', { file_path: 'a.ts' }),
    claudeResult('2', text(SOURCE)),
    claudeCall('3', 'Bash', { command: 'true' }),
    claudeResult('3', ''),
    { type: 'system', sessionId: 's', subtype: 'compact_boundary' },
    claudeCall('4', 'Bash', { command: 'sleep 9' }),
  ],
  codex: [
    { timestamp: TIME, type: 'session_meta', payload: { id: 's' } },
    { timestamp: TIME, type: 'turn_context', payload: { model: 'm' } },
    codexCall('1', 'exec_command', { cmd: 'make check' }),
    codexOutput('1', codexHeader('Process exited with code 2') + FAILURE),
    codexCall('2', 'read_file', { file_path: 'a.ts' }),
    codexOutput('2', SOURCE),
    codexCall('3', 'shell_command', { command: 'true' }),
    codexOutput('3', 'Exit code: 0\nWall time: 0 seconds\nOutput:\n'),
    { timestamp: TIME, type: 'compacted', payload: { message: '' } },
    codexCall('4', 'exec_command', { cmd: 'sleep 9' }),
  ],
  gemini: [
    { sessionId: 's', projectHash: 'p', startTime: TIME },
    geminiTurn('1', 'run_shell_command', { command: 'make check' }),
    geminiTurn('1', 'run_shell_command', { command: 'make check' }, geminiShell(`${FAILURE}\nExit Code: 2`)),
    geminiTurn('2', 'read_file', { file_path: 'a.ts' }, SOURCE),
    geminiTurn('3', 'run_shell_command', { command: 'true' }, geminiShell('')),
    { $set: { messages: [{ id: 'summary', type: 'user', content: [{ text: 'So far' }] }] } },
    geminiTurn('4', 'run_shell_command', { command: 'sleep 9' }),
  ],
  pi: [
    { type: 'session', id: 's', timestamp: TIME, cwd: '/p' },
    piCall('1', 'bash', { command: 'make check' }),
    piResult('1', `${FAILURE}\n\nCommand exited with code 2`, true),
    piCall('2', 'read', { path: 'a.ts' }),
    piResult('2', SOURCE),
    piCall('3', 'bash', { command: 'true' }),
    piResult('3', ''),
    { type: 'compaction', timestamp: TIME, summary: 'So far' },
    piCall('4', 'bash', { command: 'sleep 9' }),
  ],
  opencode: [
    {
      info: { id: 'ses_1' },
      messages: [
        opencodeTurn('bash', {
          status: 'completed',
          input: { command: 'make check' },
          output: FAILURE,
          metadata: { exit: 2 },
        }),
        opencodeTurn('read', { status: 'completed', input: { filePath: 'a.ts' }, output: SOURCE }),
        opencodeTurn('bash', { status: 'completed', input: { command: 'true' }, output: '', metadata: { exit: 0 } }),
        { info: { role: 'user' }, parts: [{ type: 'compaction' }] },
        opencodeTurn('bash', { status: 'running', input: { command: 'sleep 9' } }),
      ],
    },
  ],
  copilot: [
    copilotEvent('session.start', { sessionId: 's' }),
    ...copilotCall('1', 'bash', { command: 'make check' }),
    copilotResult('1', `${FAILURE}\n<shellId: 1 completed with exit code 2>`),
    ...copilotCall('2', 'view', { path: 'a.ts' }),
    copilotResult('2', SOURCE),
    ...copilotCall('3', 'bash', { command: 'true' }),
    copilotResult('3', '\n<shellId: 2 completed with exit code 0>'),
    copilotEvent('session.compaction_complete', { success: true }),
    ...copilotCall('4', 'bash', { command: 'sleep 9' }),
    copilotEvent('tool.execution_complete', { toolCallId: '4', success: true }),
  ],
  antigravity: [
    step('USER_EXPLICIT', 'USER_INPUT', { content: 'Fix it' }),
    antigravityCall('run_command', { CommandLine: 'make check' }),
    antigravityShell(2, FAILURE),
    antigravityCall('view_file', { AbsolutePath: '/p/a.ts' }),
    antigravityResult('VIEW_FILE', SOURCE),
    antigravityCall('run_command', { CommandLine: '"true"', WaitMsBeforeAsync: '500' }),
    antigravityShell(0, ''),
    step('SYSTEM', 'CHECKPOINT', { content: 'So far' }),
    antigravityCall('run_command', { CommandLine: 'sleep 9' }),
  ],
};

export const jsonl = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export function scratchFile(content: string | Buffer): string {
  const folder = mkdtempSync(join(tmpdir(), 'rclm-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'transcript'), content);
  return join(folder, 'transcript');
}

export const read = (content: string | Buffer) => readFile(scratchFile(content));

export async function readFile(path: string) {
  const outcome = { damagedLines: 0, problem: undefined };
  const transcripts = [];
  for await (const transcript of readTranscripts(path, outcome)) transcripts.push(transcript);
  const results = transcripts.map(({ steps }) => steps.filter(({ type }) => type === 'result'));
  return { ...outcome, transcripts, results };
}

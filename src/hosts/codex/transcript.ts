import type { TranscriptBuilder } from '../transcripts/builder.js';
import type { Format } from '../transcripts/format.js';
import { contentText, type Fields, fields, holdsImage, isFields, parseJson, text } from '../transcripts/json.js';
import { classifyTool } from '../transcripts/tool-kinds.js';
import { classifyScript, polledIds, runningIds, unframeCodex } from './transcript-shell.js';

export const format: Format = {
  host: 'codex',
  namesModel: true,
  recognises: ({ type, payload }) =>
    isFields(payload) && /^(?:session_meta|response_item|turn_context|event_msg)$/.test(text(type)),
  open(conversations) {
    const commands: Commands = { byCall: new Map(), running: new Map() };
    return ({ type, payload, timestamp }) => {
      if (type === 'session_meta') conversations.end();
      const builder = conversations.of();
      builder.activeAt(timestamp);
      if (type === 'turn_context') builder.model(fields(payload).model);
      if (type === 'compacted') builder.compaction();
      if (type === 'response_item') readItem(builder, fields(payload), commands);
    };
  },
};

/** A slow command returns early and is polled, and each poll brings more of its output. */
interface Commands {
  byCall: Map<unknown, string>;
  /** By the id that a poll names. */
  running: Map<string, string>;
}

function readItem(builder: TranscriptBuilder, item: Fields, commands: Commands): void {
  switch (item.type) {
    case 'message':
      if (item.role === 'assistant') builder.wrote(contentText(item.content));
      else builder.told(contentText(item.content));
      break;
    case 'reasoning':
      builder.wrote(contentText(item.summary));
      break;
    case 'function_call':
      readCall(builder, item, parseJson(text(item.arguments)), commands);
      break;
    case 'custom_tool_call':
      readCall(builder, item, item.input, commands);
      break;
    case 'local_shell_call':
      readCall(builder, { ...item, name: 'local_shell' }, item.action, commands);
      break;
    case 'function_call_output':
    case 'custom_tool_call_output':
      readOutput(builder, item, commands);
  }
}

function readCall(builder: TranscriptBuilder, item: Fields, input: unknown, { byCall, running }: Commands): void {
  const tool = text(item.name);
  const polled = polledIds(text(item.arguments ?? item.input)).map((id) => running.get(id));
  const own = tool === 'exec' ? classifyScript(text(input)) : classifyTool(tool, input);
  const isPoll = own.kind === 'other' && polled.length === 1 && polled[0] !== undefined;
  const known = isPoll ? { kind: 'shell' as const, command: polled[0] } : own;
  if (known.command !== undefined) byCall.set(item.call_id, known.command);
  builder.call(item.call_id, tool, input, known);
}

function readOutput(builder: TranscriptBuilder, { call_id, output }: Fields, { byCall, running }: Commands): void {
  if (output === undefined || output === null) return;
  const whole = contentText(output);
  const command = byCall.get(call_id);
  if (command !== undefined) for (const id of runningIds(whole)) running.set(id, command);
  builder.result(call_id, { text: whole, hasImage: holdsImage(output), unframe: unframeCodex });
}

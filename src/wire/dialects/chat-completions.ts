import type { Field } from '../field.js';
import { freeTextCall, functionCall, type Reading, resultTexts } from '../reading.js';

/** True if the message is a result in OpenAI Chat Completions. */
export function readChatResult(message: Field, reading: Reading): boolean {
  const content = message.get('content');
  const role = message.peek('role');
  // The AI SDK has the role `tool` too, and keeps the ids in its parts.
  const hasOwnId = message.peek('tool_call_id') !== undefined || !Array.isArray(content.value);
  if (role !== 'function' && !(role === 'tool' && hasOwnId)) return false;
  reading.addResult(message.get(role === 'tool' ? 'tool_call_id' : 'name'), resultTexts(content, reading));
  return true;
}

export function readChatCalls(message: Field, reading: Reading): void {
  for (const item of message.get('tool_calls').items()) {
    const id = item.get('id').text();
    const isCustom = item.peek('type') === 'custom';
    reading.addCall(id, isCustom ? freeTextCall(item.get('custom')) : functionCall(item.get('function')));
  }
  const lone = message.get('function_call');
  if (lone.exists) reading.addCall(lone.get('name').text(), functionCall(lone));
}

import type { Field } from '../field.js';
import { isByProgram, type Reading, resultTexts } from '../reading.js';

/** Reads a block of Anthropic Messages. True if it was a tool call, or a result that may be changed. */
export function readAnthropicBlock(type: string, block: Field, reading: Reading): boolean {
  const { message } = reading;
  if (type === 'tool_result') {
    const failed = block.peek('is_error') === true || block.peek('status') === 'failed';
    reading.addResult(block.get('tool_use_id'), resultTexts(block.get('content'), reading), failed);
    return true;
  }
  if (type.endsWith('tool_use')) {
    const call = { name: block.get('name').text(), input: block.peek('input') };
    reading.addCall(block.get('id').text(), call, { byProgram: isByProgram(block) });
    return true;
  }
  // The results of the provider's own tools are signed or typed, so they are only tied to their calls.
  if (type.endsWith('_tool_result') && block.peek('tool_use_id')) reading.addResult(block.get('tool_use_id'), []);
  if (type === 'compaction') message.compacts = true;
  if (type === 'redacted_thinking' || block.peek('signature')) message.isSigned = true;
  return false;
}

import type { RecordedResult, TranscriptBuilder } from './builder.js';
import { contentText, holdsImage, records, text } from './json.js';

/** Reads a message made of `text`, `tool_use` and `tool_result` blocks, as Claude Code and Cursor write them. */
export function readBlocks(
  builder: TranscriptBuilder,
  role: unknown,
  content: unknown,
  unframe?: RecordedResult['unframe'],
): void {
  if (role === 'assistant') builder.wrote(contentText(content));
  else builder.told(contentText(content));
  for (const block of records(content)) {
    if (block.type === 'tool_use') builder.call(block.id, text(block.name), block.input);
    if (block.type !== 'tool_result' || block.content === undefined || block.content === null) continue;
    builder.result(block.tool_use_id, {
      text: contentText(block.content),
      failed: block.is_error === true,
      hasImage: holdsImage(block.content),
      unframe,
    });
  }
}

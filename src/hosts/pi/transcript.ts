import type { Frame } from '../frames.js';
import { type Format, splitHeader } from '../transcripts/format.js';
import { contentText, fields, holdsImage, records, text } from '../transcripts/json.js';
import { piShell } from './frames.js';

export const format: Format = {
  host: 'pi',
  namesModel: true,
  recognises: ({ type, cwd, message }) =>
    (type === 'session' && typeof cwd === 'string') || (type === 'message' && typeof fields(message).role === 'string'),
  open(conversations) {
    let previous: unknown;
    return ({ type, id, parentId, timestamp, message }) => {
      if (type === 'session') conversations.end();
      const builder = conversations.of();
      builder.activeAt(timestamp);
      // Entries form a tree. On another branch, the agent no longer has what the last one was shown.
      const changesBranch = typeof parentId === 'string' && parentId !== previous;
      previous = id;
      if (type === 'compaction' || changesBranch) builder.compaction();

      const { role, content, model, toolCallId, isError } = fields(message);
      if (role === 'user') builder.told(contentText(content));
      if (role === 'assistant') {
        builder.model(model);
        builder.wrote(contentText(content));
        for (const block of records(content)) {
          if (block.type === 'toolCall') builder.call(block.id, text(block.name), block.arguments);
        }
      }
      if (role === 'toolResult') {
        builder.result(toolCallId, {
          text: contentText(content),
          failed: isError === true,
          hasImage: holdsImage(content),
          unframe,
        });
      }
    };
  },
};

/** A failure is never success: its status may be all of its text, or be missing. */
function unframe(whole: string, failed: boolean): Frame | undefined {
  const frame = piShell(whole);
  return failed && frame?.exit === 0 ? splitHeader(whole, /^Command exited with code -?\d+$/, /(-?\d+)/) : frame;
}

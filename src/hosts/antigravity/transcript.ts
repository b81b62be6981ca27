import type { Frame } from '../frames.js';
import { type Format, onlyFrame, splitHeader } from '../transcripts/format.js';
import { type Fields, fields, parseJson, records, text } from '../transcripts/json.js';

/** Steps have no ids: the results of a response's calls follow it, in order. */
export const format: Format = {
  host: 'antigravity',
  namesModel: false,
  recognises: ({ step_index, source }) => typeof step_index === 'number' && typeof source === 'string',
  open(conversations) {
    let waiting: Fields[] = [];
    return (step) => {
      const builder = conversations.of();
      builder.activeAt(step.created_at);
      if (step.type === 'PLANNER_RESPONSE') {
        builder.wrote(`${text(step.thinking)}\n${text(step.content)}`);
        waiting = records(step.tool_calls);
        for (const call of waiting) builder.call(call, text(call.name), unquoted(fields(call.args)));
      } else if ((step.source === 'MODEL' || step.type === 'ERROR_MESSAGE') && waiting.length > 0) {
        const call = waiting.shift();
        const failed = step.status === 'ERROR' || step.type === 'ERROR_MESSAGE';
        if (typeof step.content === 'string')
          builder.result(call, { text: step.content, failed, callId: step.created_at, unframe });
      } else {
        if (step.type === 'CHECKPOINT') builder.compaction();
        builder.told(text(step.content));
      }
    };
  },
};

/** The shorter of its two logs holds each argument as JSON text. */
function unquoted(args: Fields): Fields {
  const values = Object.entries(args).map(([name, value]) => [name, parseJson(text(value))]);
  return values.every(([, value]) => value !== undefined) ? Object.fromEntries(values) : args;
}

const OPENING = /^(?:(?:Created|Completed) At: .*\n)*\s*The command .*\n\t*(?:Output|Stdout):\n\t*/;

function unframe(whole: string): Frame {
  // Without that opening, the host only reports that the command went to the background.
  const frame = splitHeader(whole, OPENING, /code:? (-?\d+)/) ?? onlyFrame(whole);
  return frame.head.includes('The command completed successfully') ? { ...frame, exit: 0 } : frame;
}

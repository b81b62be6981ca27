// A trajectory is one JSON document. The agent has one tool, the shell.
import type { Frame } from '../frames.js';
import type { TranscriptBuilder } from '../transcripts/builder.js';
import type { Format } from '../transcripts/format.js';
import { contentText, type Fields, fields, parseJson, records, text, wholeNumber } from '../transcripts/json.js';

/** Version 1 has no tool calls: the command is the one code block of a reply. */
const CODE_BLOCK = /```bash\s*\n(.*?)\n```/gs;
const TAGGED_HEAD = /^<returncode>(-?\d+)<\/returncode>\n(?:<output>\n|<warning>\n[^<]*<\/warning>\s*<output_head>\n)?/;
const TAGGED_TAIL = /<\/output(?:_tail)?>\s*$/;

export const format: Format = {
  host: 'mini-swe',
  namesModel: true,
  recognises: ({ trajectory_format: version }) => text(version).startsWith('mini-swe-agent'),
  open: (conversations) => (trajectory) => {
    const builder = conversations.of();
    builder.model(fields(fields(fields(trajectory.info).config).model).model_name);
    // Results come in the order of their commands.
    let waiting: Fields[] = [];
    for (const message of records(trajectory.messages)) {
      const isReply = message.role === 'assistant' || message.object === 'response';
      const content = contentText(message.content ?? message.output);
      builder.activeAt(1000 * Number(fields(message.extra).timestamp ?? message.timestamp));
      if (isReply) waiting = readReply(builder, content, fields(message.extra));
      else if (waiting.length > 0 && unframe(content)) builder.result(waiting.shift(), { text: content, unframe });
      else builder.told(content);
    }
    conversations.end();
  },
};

function readReply(builder: TranscriptBuilder, reply: string, extra: Fields): Fields[] {
  const blocks = Array.from(reply.matchAll(CODE_BLOCK), ([, command]) => ({ command: command?.trim() }));
  const actions: Fields[] = extra.actions === undefined && blocks.length === 1 ? blocks : records(extra.actions);
  builder.wrote(reply.replace(CODE_BLOCK, ''));
  for (const action of actions) {
    const command = text(action.command);
    builder.call(action, 'bash', { command }, { kind: 'shell', command });
  }
  return actions;
}

/** Undefined for a message that is no command's result. The agent's settings choose between tags and JSON. */
function unframe(content: string): Frame | undefined {
  const [head, status] = TAGGED_HEAD.exec(content) ?? [];
  if (head) {
    const tail = TAGGED_TAIL.exec(content)?.[0] ?? '';
    return { head, body: content.slice(head.length, content.length - tail.length), tail, exit: Number(status) };
  }
  const { output, output_head: start, output_tail: end, ...rest } = fields(parseJson(content));
  const exit = wholeNumber(rest.returncode);
  const body = typeof output === 'string' ? output : `${text(start)}\n${text(end)}`;
  return exit === null ? undefined : { head: JSON.stringify(rest), body, tail: '', exit };
}

import type { TranscriptBuilder } from '../transcripts/builder.js';
import type { Query } from '../transcripts/database.js';
import type { Format } from '../transcripts/format.js';
import { type Fields, fields, parseJson, records, text, wholeNumber } from '../transcripts/json.js';
import { opencodeShell } from './frames.js';

/** What `opencode export` prints, and the database that it prints it from. */
export const format: Format = {
  host: 'opencode',
  namesModel: true,
  recognises: ({ info, messages }) => typeof fields(info).id === 'string' && Array.isArray(messages),
  database: { tables: ['session', 'message', 'part'], records: exportSessions },
  open: (conversations) => (session) => {
    for (const { info, parts } of records(session.messages))
      readMessage(conversations.of(), fields(info), records(parts));
    conversations.end();
  },
};

function* exportSessions(query: Query): Generator<Fields> {
  const dataOf = ({ data }: Fields): unknown => parseJson(text(data));
  const partsOf = ({ id }: Fields): unknown[] =>
    Array.from(query('SELECT data FROM part WHERE message_id = ? ORDER BY id', text(id)), dataOf);
  for (const { id } of query('SELECT id FROM session ORDER BY time_created')) {
    const rows = query('SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id', text(id));
    yield { info: { id }, messages: Array.from(rows, (row) => ({ info: dataOf(row), parts: partsOf(row) })) };
  }
}

function readMessage(builder: TranscriptBuilder, { role, modelID, time }: Fields, parts: Fields[]): void {
  builder.model(modelID);
  builder.activeAt(fields(time).created);
  for (const part of parts) {
    if (part.type === 'compaction') builder.compaction();
    if (part.type === 'tool') builder.call(part, text(part.tool), fields(part.state).input);
    if (part.type !== 'text' && part.type !== 'reasoning') continue;
    if (role === 'assistant') builder.wrote(text(part.text));
    else builder.told(text(part.text));
  }
  for (const part of parts) {
    const { status, output, error, metadata, attachments } = fields(part.state);
    if (status !== 'completed' && status !== 'error') continue;
    builder.result(part, {
      text: text(output ?? error),
      callId: part.callID,
      failed: status === 'error',
      hasImage: records(attachments).some(({ mime }) => text(mime).startsWith('image/')),
      exit: wholeNumber(fields(metadata).exit) ?? undefined,
      unframe: opencodeShell,
    });
  }
}

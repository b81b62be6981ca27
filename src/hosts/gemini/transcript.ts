import type { TranscriptBuilder } from '../transcripts/builder.js';
import type { Format } from '../transcripts/format.js';
import { contentText, type Fields, fields, holdsImage, records, text } from '../transcripts/json.js';
import { geminiShell } from './frames.js';

/** Older versions write one document. Newer ones write a header, then each message again whenever it grows. */
export const format: Format = {
  host: 'gemini',
  namesModel: true,
  recognises: ({ type, sessionId, projectHash }) =>
    type === 'gemini' || (typeof sessionId === 'string' && typeof projectHash === 'string'),
  open(conversations) {
    let session: unknown;
    return (record) => {
      if (record.projectHash !== undefined && record.sessionId !== session) {
        conversations.end();
        session = record.sessionId;
      }
      const builder = conversations.of();
      const history = fields(record.$set).messages;
      const [first] = records(history);
      // History that is set anew from another first message has been compressed.
      if (record.$rewindTo !== undefined || (first && builder.isNew('history', first.id))) builder.compaction();
      for (const message of records(record.messages ?? history ?? [record])) readMessage(builder, message);
    };
  },
};

function readMessage(builder: TranscriptBuilder, { id, type, content, model, timestamp, toolCalls }: Fields): void {
  builder.activeAt(timestamp);
  builder.model(model);
  const words = contentText(content);
  if (words !== '' && builder.isNew('message', id)) {
    if (type === 'gemini') builder.wrote(words);
    if (type === 'user') builder.told(words);
  }
  const calls = records(toolCalls);
  for (const call of calls) if (builder.isNew('call', call.id)) builder.call(call.id, text(call.name), call.args);
  for (const call of calls) {
    const parts = records(call.result);
    if (parts.length === 0 || !builder.isNew('result', call.id)) continue;
    const { response, parts: attached } = fields(parts[0]?.functionResponse);
    const { output, error } = fields(response);
    builder.result(call.id, {
      text: [text(output ?? error), contentText(parts)].filter(Boolean).join('\n'),
      failed: call.status !== 'success',
      hasImage: holdsImage(parts) || holdsImage(attached),
      unframe: geminiShell,
    });
  }
}

import { type Frame, split, unframed } from '../frames.js';
import { readBlocks } from '../transcripts/blocks.js';
import { type Format, onlyFrame, splitHeader } from '../transcripts/format.js';
import { fields, isFields, text } from '../transcripts/json.js';

export const format: Format = {
  host: 'claude',
  namesModel: true,
  isAskedLast: true,
  recognises: ({ type, sessionId, message, leafUuid, snapshot }) =>
    typeof type === 'string' &&
    (typeof sessionId === 'string' ||
      typeof leafUuid === 'string' ||
      (type === 'file-history-snapshot' && isFields(snapshot)) ||
      (/^(?:user|assistant)$/.test(type) && isFields(message))),
  open: (conversations) => (record) => {
    const builder = conversations.of(record.isSidechain === true ? `sub-agent ${text(record.agentId)}` : '');
    if (record.subtype === 'compact_boundary') builder.compaction();
    if ((record.type !== 'user' && record.type !== 'assistant') || !builder.isNew('record', record.uuid)) return;
    const { model, content } = fields(record.message);
    builder.model(model);
    builder.activeAt(record.timestamp);
    readBlocks(builder, record.type, content, unframe);
  },
};

function unframe(whole: string, failed: boolean): Frame | undefined {
  // The preview of a saved file is the host's own text.
  if (whole.startsWith('<persisted-output>')) return onlyFrame(whole);
  if (failed) return splitHeader(whole, /^Exit code -?\d+\n?/, /(-?\d+)/);
  return { ...(split(whole, /^/, /\nShell cwd was reset to .*$/) ?? unframed(whole)), exit: 0 };
}

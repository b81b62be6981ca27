import { readBlocks } from '../transcripts/blocks.js';
import type { Format } from '../transcripts/format.js';
import { isFields } from '../transcripts/json.js';

/** Cursor mostly records a call without its result, which then counts as missing, never as empty. */
export const format: Format = {
  host: 'cursor',
  namesModel: false,
  recognises: ({ type, role, message }) => type === undefined && typeof role === 'string' && isFields(message),
  open:
    (conversations) =>
    ({ role, message }) => {
      if (isFields(message)) readBlocks(conversations.of(), role, message.content);
    },
};

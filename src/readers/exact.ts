import { plainBlock } from './blocks.js';
import type { Reader } from './reader.js';

export const exactReader: Reader = {
  type: 'exact',
  wrapping: 'none',
  read: (lines) => ({
    blocks: [plainBlock('source', lines, 'must', 'it may be a file or a machine format')],
    budget: 'answer',
  }),
};

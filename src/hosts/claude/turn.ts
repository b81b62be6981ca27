// A rewind in Claude Code takes turns back and fires no event. The transcript is a tree, which shows it.
import type { Turn } from '../../conversation/folders.js';
import { readFilePart } from '../file-part.js';

/** A turn that ended further back counts as gone. */
const TRANSCRIPT_BYTES = 2 * 1024 * 1024;

export const claudeTurn = (id: string, transcript: string): Turn => ({
  id,
  follows(earlier) {
    let parent: unknown;
    for (const line of linesBackward(readFilePart(transcript, 'last', TRANSCRIPT_BYTES))) {
      if (!line.includes(String(parent ?? id))) continue;
      const { uuid, parentUuid, promptId } = JSON.parse(line.toString());
      if (!uuid || (parent ? uuid !== parent : promptId !== id)) continue;
      if (promptId === earlier) return true;
      if (!parentUuid) return false;
      parent = parentUuid;
    }
    return false;
  },
});

/** Without a last line that is still being written. */
function* linesBackward(bytes: Buffer): Generator<Buffer> {
  for (let end = bytes.lastIndexOf(0x0a); end > 0; ) {
    const start = bytes.lastIndexOf(0x0a, end - 1);
    yield bytes.subarray(start + 1, end);
    end = start;
  }
}

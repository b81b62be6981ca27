// The notices that a host puts at the end of every result of a kind. The first one shows; the repeats need not.
import { SAME_NOTICE } from '../../deliver/pointer-marks.js';
import { isEnabled } from '../../settings/settings.js';
import { habitsOf } from '../input.js';
import { plainText, type Replacement, rawRangeOf } from '../lines.js';
import type { Result } from '../result.js';

/** The notice that ends a result, if the agent has had it word for word. */
export function repeatedNotices({ call, settings, lines, prints, sources }: Result): Replacement[] {
  const { notice } = habitsOf(call);
  // A command's output and a file's bare text hold no notices, whatever they look like.
  if (!notice || call.kind === 'shell' || call.numberedFrom !== undefined) return [];
  const span = { from: lines.findLastIndex(({ shown }) => notice.start.test(shown)), to: lines.length };
  if (span.from < 0 || !isEnabled(settings, 'boilerplate')) return [];
  if (!notice.whole.test(lines.slice(span.from).map(plainText).join('\n'))) return [];

  const wanted = prints.slice(span.from);
  const wasGiven = sources.some(({ prints: theirs, written }) => {
    const end = theirs.slice(-wanted.length);
    return !written && wanted.every((print, at) => print === end[at]);
  });
  if (!wasGiven) return [];
  const text = `${SAME_NOTICE}\n`;
  return [
    { ...span, piece: { kind: 'rewritten', mechanism: 'boilerplate', lossy: false, text, ...rawRangeOf(lines, span) } },
  ];
}

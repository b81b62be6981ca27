// The notices that a host puts at the end of every result of a kind. The first one shows; the repeats need not.
import { mark } from '../../deliver/marks.js';
import { isEnabled } from '../../settings/settings.js';
import { type Replacement, rawRangeOf, UNTERMINATED } from '../lines.js';
import type { Result } from '../pointers.js';
import type { Source } from '../sighting.js';

/** By host: the first line of a notice, and all of it. */
const NOTICES = new Map([
  ['claude', { start: /^<system-reminder>\n/, whole: /^[^\n]+\n[^<]+\n<\/system-reminder>[\n\0]*$/ }],
  ['antigravity', { start: /^If relevant, proactively run /, whole: /^[^\n]+$/ }],
]);

/** The notice that ends a result, if the agent has had it word for word. */
export function repeatedNotices(result: Result, sources: readonly Source[]): Replacement[] {
  const { call, settings, lines } = result;
  const form = NOTICES.get(call.agent ?? '');
  // A command's output and a file's bare text hold no notices, whatever they look like.
  if (!form || call.kind === 'shell' || call.numberedFrom !== undefined) return [];
  const span = { from: lines.findLastIndex(({ shown }) => form.start.test(shown)), to: lines.length };
  if (span.from < 0 || !isEnabled(settings, 'boilerplate')) return [];
  const notice = lines
    .slice(span.from)
    .map(({ text = UNTERMINATED }) => text)
    .join('\n');
  if (!form.whole.test(notice) || !sources.some(({ text }) => text.includes(notice))) return [];
  const text = `${mark('same notice as before')}\n`;
  return [
    { ...span, piece: { kind: 'rewritten', mechanism: 'boilerplate', lossy: false, text, ...rawRangeOf(lines, span) } },
  ];
}

// What rclm's mechanisms, and each host's integration, can get at.
import { subjectOf } from '../../conversation/subject.js';
import { findHost } from '../../hosts/all.js';
import type { Reach } from '../../hosts/host.js';
import type { Result } from '../../hosts/transcripts/transcript.js';
import type { Call } from '../../model/call.js';
import { planLine } from '../../plan/plan.js';
import type { Settings } from '../../settings/settings.js';
import type { Replayer } from '../replayer.js';

/** For a call that stayed as it was: whether some mechanism is meant for its kind. */
export function reachOf(
  { call }: Result,
  family: string,
  settings: Settings,
): 'reachable' | 'unresolvable' | 'uncovered' {
  if (call.kind === 'read' || family === 'read') return subjectOf(call).files.length > 0 ? 'reachable' : 'unresolvable';
  if (call.kind === 'shell') return planLine(call.command ?? '', settings).exactBecause ? 'uncovered' : 'reachable';
  return call.kind === 'search' || call.kind === 'list' ? 'reachable' : 'uncovered';
}

export function liveReach(call: Call): Reach {
  const host = findHost(call.agent);
  if (!host) return 'none';
  const reach = host.reachOf?.(call) ?? host.reach[call.kind];
  return reach === 'all' && !host.refersBack ? 'stateless' : reach;
}

const NUMBER = /^ *(\d+)(?:→|\t)/gm;

/** What the agent would get of a read where the hook has the bare lines, and the host numbers what comes back. */
export function renumbered({ call, output }: Result, replayer: Replayer): string {
  const numbers = [...output.matchAll(NUMBER)];
  const [first, last] = [numbers[0], numbers.at(-1)];
  if (!first || !last) return output;
  // The host's own remarks may follow the file.
  const end = output.indexOf('\n', last.index) + 1 || output.length;
  const bare = output.slice(first.index, end).replace(NUMBER, '');
  const { changed, shown } = replayer.preview({ call: { ...call, numberedFrom: Number(first[1]) }, output: bare });
  if (!changed) return output;
  const lines = shown.toString().split(/(?<=\n)/);
  const numbered = lines.map((line, at) => `${(numbers[at] ?? last)[0]}${line}`);
  return output.slice(0, first.index) + numbered.join('') + output.slice(end);
}

/** The lines that a host's optional cap would keep out of a file view. */
export const beyondViewCap = ({ call, output }: Result): string =>
  findHost(call.agent)?.beyondViewCap?.(call, output) ?? '';

// What rclm's mechanisms, and each host's integration, can get at.
import { subjectOf } from '../../conversation/subject.js';
import type { Delivery } from '../../deliver/deliver.js';
import { findHost } from '../../hosts/all.js';
import { VIEW_LINES } from '../../hosts/antigravity/host.js';
import { fields } from '../../hosts/transcripts/json.js';
import type { Result } from '../../hosts/transcripts/transcript.js';
import { isWrappable } from '../../hosts/wrap/guard.js';
import type { Piece } from '../../model/pieces.js';
import { planLine } from '../../plan/plan.js';
import type { Settings } from '../../settings/settings.js';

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

/**
 * How much of the pipeline the host's integration runs on this call: all of it, none, the stages that need no state,
 * or (`ends`) only what shortens a read from its start or its end, since the host numbers the lines itself.
 */
type LiveReach = 'all' | 'none' | 'stateless' | 'ends';

const CODE_MODE_TOOLS = ['exec', 'wait'];

export function liveReach(call: Result['call'], settings: Settings): LiveReach {
  const { agent, kind, tool, command = '' } = call;
  const host = findHost(agent);
  if (!host) return 'none';
  const { reach, refersBack } = host;
  const scope = agent === 'codex' && CODE_MODE_TOOLS.includes(tool) ? settings.scriptWraps : 'known';
  if (reach[kind] === 'none' || (reach[kind] === 'some' && !isWrappable(command, scope, settings))) return 'none';
  if (!refersBack) return 'stateless';
  return agent === 'claude' ? claudeReach(call) : 'all';
}

function claudeReach({ tool, exit }: Result['call']): LiveReach {
  // The prefix reduces a failed command, but the hook cannot replace any failure.
  if (exit) return tool === 'Bash' ? 'stateless' : 'none';
  return tool === 'Read' ? 'ends' : /^(?:Bash|Grep|Glob|mcp__.*)$/.test(tool) ? 'all' : 'none';
}

/** The share of the changed bytes that lie at the start or the end of the output. */
export function shareAtEnds({ pieces }: Delivery): number {
  const changedBytes = (some: Piece[]): number =>
    some.reduce((total, { kind, start, end }) => total + (kind === 'verbatim' ? 0 : end - start), 0);
  return 1 - changedBytes(pieces.slice(1, -1)) / changedBytes(pieces);
}

/** The lines that Antigravity's optional cap would keep out of a file view that names no range. */
export function beyondViewCap({ call, output }: Result): string {
  const { StartLine, EndLine } = fields(call.input);
  if (call.agent !== 'antigravity' || call.kind !== 'read' || StartLine !== undefined || EndLine !== undefined)
    return '';
  return (output.match(/^\d+: .*\n?/gm) ?? []).slice(VIEW_LINES).join('');
}

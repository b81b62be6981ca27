// What is true of each coding agent, whether or not rclm is installed in it.
import type { CallKind } from '../model/call.js';

export const HOST_NAMES = ['claude', 'codex', 'gemini', 'pi', 'opencode', 'copilot', 'cursor', 'antigravity'] as const;
export type HostName = (typeof HOST_NAMES)[number];

/**
 * How much of a kind of call rclm can shorten while the agent runs.
 * `all`: every result. `some`: only the lines that are safe to wrap. `none`: the host offers no way.
 */
export type Reach = 'all' | 'some' | 'none';

export interface HostFacts {
  title: string;
  /** The most characters of a command's output that the host shows without cutting. Absent when unknown. */
  cap?: number;
  /** The same for a command that failed, where it is lower. */
  failureCap?: number;
  /** How many characters it shows of an output past `cap`, where it saves that to a file instead of cutting it. */
  preview?: number;
  maxLines?: number;
  reach: Record<CallKind, Reach>;
  /** Whether the agent can be identified, so that rclm may refer back to what it was shown. */
  refersBack: boolean;
}

const EVERYTHING = { shell: 'all', read: 'all', edit: 'all', search: 'all', list: 'all', other: 'all' } as const;
const WRAPPED_LINES = {
  shell: 'some',
  read: 'none',
  edit: 'none',
  search: 'none',
  list: 'none',
  other: 'none',
} as const;

export const HOST_FACTS: Record<HostName, HostFacts> = {
  claude: {
    title: 'Claude Code',
    cap: 30_000,
    failureCap: 10_000,
    preview: 2000,
    // The host writes its own receipt for an edit.
    reach: { ...EVERYTHING, edit: 'none' },
    refersBack: true,
  },
  codex: { title: 'Codex CLI', cap: 40_000, reach: WRAPPED_LINES, refersBack: false },
  gemini: { title: 'Gemini CLI', cap: 40_000, reach: EVERYTHING, refersBack: true },
  pi: { title: 'Pi', cap: 50_000, maxLines: 2000, reach: EVERYTHING, refersBack: true },
  opencode: { title: 'OpenCode', cap: 50_000, maxLines: 2000, reach: EVERYTHING, refersBack: true },
  copilot: { title: 'Copilot CLI', cap: 20_000, preview: 500, reach: EVERYTHING, refersBack: true },
  cursor: { title: 'Cursor', reach: { ...WRAPPED_LINES, other: 'all' }, refersBack: false },
  antigravity: { title: 'Antigravity', reach: WRAPPED_LINES, refersBack: false },
};

/** What `rclm install antigravity --cap-views` shows of a file that is viewed with no range. */
export const VIEW_LINES = 200;

export const isHostName = (name: unknown): name is HostName => HOST_NAMES.includes(name as HostName);

/** The host's caps for a command that has yet to run. */
export function capsOf(host: HostName): { success: number; failure: number } | undefined {
  const { cap: success, failureCap: failure = success } = HOST_FACTS[host];
  return success && failure ? { success, failure } : undefined;
}

/** The host's cap for a command that ended with this status. An unknown status is not success. */
export function capOf(host: HostName, exit?: number | null): number | undefined {
  const { cap, failureCap = cap } = HOST_FACTS[host];
  return exit === 0 ? cap : failureCap;
}

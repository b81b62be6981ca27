import { readFileSync, statSync } from 'node:fs';
import { loadSettings } from '../../settings/load.js';
import type { Adapter, Agent } from '../adapter.js';
import { rewriteLine } from '../wrap/rewrite.js';
import { VIEW_LINES } from './host.js';
import { antigravityPermissions } from './rules.js';

interface Payload {
  workspacePaths?: string[];
  toolCall: {
    name: string;
    args: { CommandLine?: string; Cwd?: string; AbsolutePath?: string; StartLine?: number; EndLine?: number };
  };
}

const MAX_VIEWED_BYTES = 16 * 1024 * 1024;

/** The decision `ask` is the host's normal approval, which its allow rules may answer. */
export const hook: Adapter<Payload> = ({ toolCall: { name, args }, workspacePaths }, call) => {
  const agent: Agent = { ...call, cwd: args.Cwd || workspacePaths?.[0] };
  if (name === 'run_command') {
    const CommandLine = rewriteLine(args.CommandLine, agent, () => antigravityPermissions(agent));
    return CommandLine ? { decision: 'ask', overwrite: { CommandLine } } : undefined;
  }
  const isUnbounded = name === 'view_file' && args.StartLine === undefined && args.EndLine === undefined;
  if (!isUnbounded || loadSettings(agent.env, agent.cwd).mode !== 'on' || !isLongText(args.AbsolutePath ?? ''))
    return undefined;
  return { decision: 'ask', overwrite: { StartLine: 1, EndLine: VIEW_LINES } };
};

function isLongText(path: string): boolean {
  const stats = statSync(path);
  if (!stats.isFile() || stats.size > MAX_VIEWED_BYTES) return false;
  const text = readFileSync(path, 'utf8');
  return !text.includes('\0') && text.trimEnd().split('\n', VIEW_LINES + 1).length > VIEW_LINES;
}

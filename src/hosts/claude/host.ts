import { join, resolve } from 'node:path';
import { homeOf } from '../../folders.js';
import { BYPASS_BY_COMMENT } from '../../model/host.js';
import { ALLOW_RECALL, EVERYTHING, type Host, REWRITE } from '../host.js';
import { PREFIX_NAME, PREFIX_SCRIPT } from './prefix.js';

export const claude: Host = {
  name: 'claude',
  title: 'Claude Code',
  program: 'claude',
  folder: (env) => resolve(env.CLAUDE_CONFIG_DIR || join(homeOf(env), '.claude')),
  shellVariable: 'CLAUDECODE',
  sessionVariable: 'CLAUDE_CODE_SESSION_ID',
  cap: 30_000,
  failureCap: 10_000,
  preview: 2000,
  horizon: 300_000,
  bypass: BYPASS_BY_COMMENT,
  habits: {
    reads: 'numbered',
    notice: { start: /^<system-reminder>\n/, whole: /^[^\n]+\n[^<]+\n<\/system-reminder>\n*$/ },
    echo: { beforeExcerpts: /on a snippet of the edited file:\n$/ },
  },
  tools: {
    shell: ['Bash', 'PowerShell'],
    read: ['Read'],
    edit: ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'],
    search: ['Grep'],
    list: ['Glob', 'LS'],
  },
  // The host writes its own receipt for an edit.
  reach: { ...EVERYTHING, read: 'numbered', edit: 'none' },
  reachOf({ tool = '', exit }) {
    // The prefix reduces a failed command, but the hook cannot replace any failure.
    if (exit) return tool === 'Bash' ? 'stateless' : 'none';
    return /^(?:Bash|Read|Grep|Glob|mcp__.*)$/i.test(tool) ? undefined : 'none';
  },
  refersBack: true,
  options: { 'allow-recall': ALLOW_RECALL, rewrite: REWRITE },
  outputFile: /\/claude[^/]*\/.*\/tasks\/[^/]+\.output$/,
  shellPrefix: { name: PREFIX_NAME, script: PREFIX_SCRIPT },
  payloads: {
    resultField: 'tool_response',
    neverReplaced: ['"PostToolUseFailure",', '"PostToolUse","tool_name":"Edit"', '"PostToolUse","tool_name":"Write"'],
  },
  route: () => import('./route.js'),
  hook: () => import('./hook.js'),
  setup: () => import('./setup.js'),
  proxy: () => import('./proxy.js'),
  transcripts: {
    places: (env) => [[join(claude.folder(env), 'projects'), /\.jsonl$/]],
    format: () => import('./transcript.js'),
  },
};

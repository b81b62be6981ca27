import { join, resolve } from 'node:path';
import { homeOf } from '../../folders.js';
import { BYPASS_BY_COMMENT } from '../../model/host.js';
import { type Host, NOTHING, REWRITE } from '../host.js';
import { habits } from './habits.js';

/** What `rclm install antigravity --cap-views` shows of a file that is viewed with no range. */
export const VIEW_LINES = 200;

const TRANSCRIPT = /\/logs\/transcript(?:_full)?\.jsonl$/;

export const antigravity: Host = {
  name: 'antigravity',
  title: 'Antigravity',
  program: 'agy',
  folder: (env) => resolve(homeOf(env), '.gemini/config'),
  sign: '../antigravity',
  shellVariable: 'ANTIGRAVITY_AGENT',
  bypass: BYPASS_BY_COMMENT,
  habits,
  tools: {
    shell: ['run_command'],
    read: ['view_file'],
    edit: ['write_to_file', 'replace_file_content', 'multi_replace_file_content'],
    search: ['grep_search'],
    list: ['list_dir', 'find_by_name'],
  },
  reach: NOTHING,
  beyondViewCap({ kind, input }, output) {
    const { StartLine, EndLine } = Object(input);
    const isWholeView = kind === 'read' && StartLine === undefined && EndLine === undefined;
    return isWholeView ? (output.match(/^\d+: .*\n?/gm) ?? []).slice(VIEW_LINES).join('') : '';
  },
  refersBack: false,
  needsOption: true,
  options: { rewrite: REWRITE, 'cap-views': `show ${VIEW_LINES} lines of a file that is viewed with no range` },
  // The host's normal approval. A reply with no decision would block the tool.
  unchanged: '{"decision":"ask"}',
  hook: () => import('./hook.js'),
  setup: () => import('./setup.js'),
  transcripts: {
    places: (env) => inEachProduct(env, 'brain').map((folder) => [folder, TRANSCRIPT]),
    unreadable: (env) => ({
      folders: inEachProduct(env, 'conversations'),
      problem: "Antigravity's own binary format; only conversations that also have a log are read",
    }),
    format: () => import('./transcript.js'),
  },
};

/** The command line, the IDE and the older application each have a folder. */
function inEachProduct(env: NodeJS.ProcessEnv, name: string): string[] {
  const products = ['antigravity-cli', 'antigravity-ide', 'antigravity'];
  return products.map((product) => join(antigravity.folder(env), '..', product, name));
}

import { join, resolve } from 'node:path';
import { homeOf } from '../../folders.js';
import { BYPASS_BY_COMMENT } from '../../model/host.js';
import { type Host, NOTHING, REWRITE } from '../host.js';

export const cursor: Host = {
  name: 'cursor',
  title: 'Cursor',
  program: 'cursor-agent',
  folder: (env) => resolve(homeOf(env), '.cursor'),
  shellVariable: 'CURSOR_AGENT',
  bypass: BYPASS_BY_COMMENT,
  tools: {
    shell: ['Shell', 'run_terminal_cmd', 'run_terminal_command'],
    read: ['Read', 'ReadFile', 'read_file'],
    edit: ['Write', 'StrReplace', 'ApplyPatch', 'search_replace', 'edit_file'],
    search: ['Grep', 'rg'],
    list: ['Glob', 'LS', 'list_dir', 'glob_file_search'],
  },
  reach: NOTHING,
  refersBack: false,
  needsOption: true,
  options: { rewrite: REWRITE },
  unchanged: '{}',
  hook: () => import('./hook.js'),
  setup: () => import('./setup.js'),
  transcripts: {
    places: (env) => [[join(cursor.folder(env), 'projects'), /\/agent-transcripts\/.*\.jsonl$/]],
    format: () => import('./transcript.js'),
  },
};

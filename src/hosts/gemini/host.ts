import { join, resolve } from 'node:path';
import { homeOf } from '../../folders.js';
import { BYPASS_BY_COMMENT } from '../../model/host.js';
import { ALLOW_RECALL, EVERYTHING, type Host } from '../host.js';

export const gemini: Host = {
  name: 'gemini',
  title: 'Gemini CLI',
  program: 'gemini',
  folder: (env) => resolve(env.GEMINI_CLI_HOME || homeOf(env), '.gemini'),
  // Antigravity keeps its folders in the same one.
  sign: 'settings.json',
  shellVariable: 'GEMINI_CLI',
  sessionVariable: 'GEMINI_SESSION_ID',
  cap: 40_000,
  horizon: 60_000,
  bypass: BYPASS_BY_COMMENT,
  habits: { reads: 'bare', echo: { beforeExcerpts: /Here is the updated code:\n$/ } },
  tools: {
    shell: ['run_shell_command'],
    read: ['read_file'],
    edit: ['replace', 'write_file'],
    search: ['grep_search', 'search_file_content'],
    list: ['glob', 'list_directory'],
  },
  reach: EVERYTHING,
  refersBack: true,
  options: { 'allow-recall': ALLOW_RECALL },
  payloads: { resultField: 'tool_response' },
  hook: () => import('./hook.js'),
  setup: () => import('./setup.js'),
  proxy: () => import('./proxy.js'),
  transcripts: {
    places: (env) => [[join(gemini.folder(env), 'tmp'), /\/chats\/.*\.jsonl?$/]],
    format: () => import('./transcript.js'),
  },
};

import { join, resolve } from 'node:path';
import { homeOf } from '../../folders.js';
import { BYPASS_BY_COMMENT } from '../../model/host.js';
import { type Host, NOTHING } from '../host.js';

export const cline: Host = {
  name: 'cline',
  title: 'Cline',
  program: 'cline',
  folder: (env) => resolve(env.CLINE_DIR || join(homeOf(env), '.cline')),
  cap: 8000,
  bypass: BYPASS_BY_COMMENT,
  habits: { arguments: { before: ['old_text'], after: ['new_text'] } },
  tools: { shell: ['run_commands'], read: ['read_files'], edit: ['editor', 'apply_patch'] },
  // Cline blanks an earlier read once the file is read again, so a pointer to it would point at nothing.
  reach: { ...NOTHING, shell: 'all', other: 'all' },
  refersBack: true,
  payloads: { resultField: 'output', neverReplaced: ['"tool":"read_files"', '"tool":"editor"'] },
  hook: () => import('./hook.js'),
  setup: () => import('./setup.js'),
};

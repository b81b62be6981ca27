import { resolve } from 'node:path';
import { homeOf } from '../../folders.js';
import { BYPASS_BY_COMMENT } from '../../model/host.js';
import { type Host, NOTHING } from '../host.js';

export const droid: Host = {
  name: 'droid',
  title: 'Droid',
  program: 'droid',
  folder: (env) => resolve(env.FACTORY_HOME_OVERRIDE || homeOf(env), '.factory'),
  // Past 12,000 characters it keeps the ends of an output, and the lines around words such as "error".
  cap: 11_900,
  bypass: BYPASS_BY_COMMENT,
  // Its reads are bare or numbered with an arrow, so the text has to tell which.
  habits: { arguments: { edits: ['changes'] } },
  tools: { shell: ['Execute'], read: ['Read'], edit: ['Edit', 'MultiEdit', 'Create', 'ApplyPatch'] },
  reach: { ...NOTHING, shell: 'stateless' },
  refersBack: true,
  payloads: { resultField: 'tool_response', neverReplaced: ['"hook_event_name":"PostToolUse"'] },
  hook: () => import('./hook.js'),
  route: () => import('./route.js'),
  setup: () => import('./setup.js'),
};

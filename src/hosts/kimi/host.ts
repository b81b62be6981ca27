import { join, resolve } from 'node:path';
import { homeOf } from '../../folders.js';
import { BYPASS_BY_COMMENT } from '../../model/host.js';
import { type Host, NOTHING } from '../host.js';

export const kimi: Host = {
  name: 'kimi',
  title: 'Kimi Code',
  program: 'kimi',
  folder: (env) => resolve(env.KIMI_CODE_HOME || join(homeOf(env), '.kimi-code')),
  // It saves a result of over 50,000 characters to a file, and counts its own lines about the status.
  cap: 49_500,
  preview: 5000,
  bypass: BYPASS_BY_COMMENT,
  habits: { reads: 'numbered' },
  tools: { shell: ['Bash'], read: ['Read'], edit: ['Edit', 'Write'] },
  reach: { ...NOTHING, shell: 'stateless' },
  refersBack: true,
  isStartedByRclm: true,
  hook: () => import('./hook.js'),
  route: () => import('./route.js'),
  setup: () => import('./setup.js'),
};

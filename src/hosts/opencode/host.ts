import { join, resolve } from 'node:path';
import { homeOf } from '../../folders.js';
import { BYPASS_BY_COMMENT } from '../../model/host.js';
import { EVERYTHING, type Host } from '../host.js';

const dataFolder = (env: NodeJS.ProcessEnv): string =>
  join(env.XDG_DATA_HOME || join(homeOf(env), '.local/share'), 'opencode');

export const opencode: Host = {
  name: 'opencode',
  title: 'OpenCode',
  program: 'opencode',
  folder: (env) => resolve(env.XDG_CONFIG_HOME || join(homeOf(env), '.config'), 'opencode'),
  shellVariable: 'OPENCODE',
  cap: 50_000,
  maxLines: 2000,
  horizon: 160_000,
  bypass: BYPASS_BY_COMMENT,
  habits: { reads: 'numbered' },
  tools: {
    shell: ['bash'],
    read: ['read'],
    edit: ['edit', 'multiedit', 'write', 'patch', 'apply_patch'],
    search: ['grep'],
    list: ['glob', 'list'],
  },
  reach: EVERYTHING,
  refersBack: true,
  payloads: { resultField: 'output' },
  hook: () => import('./hook.js'),
  setup: () => import('./setup.js'),
  proxy: () => import('./proxy.js'),
  transcripts: {
    places: (env) => [[dataFolder(env), /\/opencode[^/]*\.db$/, 0]],
    unreadable: (env) => ({
      folders: [join(dataFolder(env), 'storage/message')],
      problem: 'the files of an older OpenCode; only sessions that are also in its database are read',
    }),
    format: () => import('./transcript.js'),
  },
};

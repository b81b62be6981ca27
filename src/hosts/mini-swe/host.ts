import { join, resolve } from 'node:path';
import { homeOf } from '../../folders.js';
import { BYPASS_BY_COMMENT } from '../../model/host.js';
import { type Host, NOTHING } from '../host.js';

export const miniSwe: Host = {
  name: 'mini-swe',
  title: 'mini-swe-agent',
  program: 'mini',
  folder: (env) => resolve(env.MSWEA_GLOBAL_CONFIG_DIR || join(configHome(env), 'mini-swe-agent')),
  bypass: BYPASS_BY_COMMENT,
  tools: { shell: ['bash'] },
  reach: NOTHING,
  refersBack: false,
  needsOption: true,
  setup: () => import('./setup.js'),
  transcripts: {
    places: (env) => [[miniSwe.folder(env), /\.traj\.json$/]],
    format: () => import('./transcript.js'),
  },
  proxy: () => import('./proxy.js'),
};

function configHome(env: NodeJS.ProcessEnv): string {
  const usual = process.platform === 'darwin' ? 'Library/Application Support' : '.config';
  return env.XDG_CONFIG_HOME || join(homeOf(env), usual);
}

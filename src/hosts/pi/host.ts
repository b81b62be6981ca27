import { join, resolve } from 'node:path';
import { homeOf } from '../../folders.js';
import { BYPASS_BY_COMMENT } from '../../model/host.js';
import { EVERYTHING, type Host } from '../host.js';

export const pi: Host = {
  name: 'pi',
  title: 'Pi',
  program: 'pi',
  folder: (env) => resolve(env.PI_CODING_AGENT_DIR || join(homeOf(env), '.pi/agent')),
  shellVariable: 'PI_SESSION_ID',
  sessionVariable: 'PI_SESSION_ID',
  cap: 50_000,
  maxLines: 2000,
  bypass: BYPASS_BY_COMMENT,
  habits: { reads: 'bare', offsetCountsFromOne: true },
  tools: {
    shell: ['bash', 'powershell'],
    read: ['read'],
    edit: ['edit', 'write'],
    search: ['grep'],
    list: ['find', 'ls'],
  },
  reach: EVERYTHING,
  refersBack: true,
  payloads: { resultField: 'content' },
  hook: () => import('./hook.js'),
  setup: () => import('./setup.js'),
  proxy: () => import('./proxy.js'),
  transcripts: {
    places: (env) => [[join(pi.folder(env), 'sessions'), /\.jsonl$/]],
    format: () => import('./transcript.js'),
  },
};

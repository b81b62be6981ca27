import { join, resolve } from 'node:path';
import { homeOf, sharedTempFolder } from '../../folders.js';
import { BYPASS_BY_COMMENT } from '../../model/host.js';
import { EVERYTHING, type Host } from '../host.js';

/** The script of recall-only.ts. It is named rclm, so that its output is known as rclm's own. */
export const recallOnlyPath = (env: NodeJS.ProcessEnv): string => join(sharedTempFolder(env), 'recall', 'rclm');

export const copilot: Host = {
  name: 'copilot',
  title: 'Copilot CLI',
  program: 'copilot',
  folder: (env) => resolve(env.COPILOT_HOME || join(homeOf(env), '.copilot')),
  shellVariable: 'COPILOT_AGENT_SESSION_ID',
  cap: 20_000,
  preview: 500,
  bypass: BYPASS_BY_COMMENT,
  habits: { reads: 'bare' },
  tools: {
    shell: ['bash', 'powershell'],
    read: ['view'],
    edit: ['edit', 'create', 'str_replace', 'apply_patch'],
    search: ['grep', 'rg'],
    list: ['glob'],
  },
  reach: EVERYTHING,
  refersBack: true,
  recallProgram: recallOnlyPath,
  payloads: { resultField: 'toolResult' },
  hook: () => import('./hook.js'),
  setup: () => import('./setup.js'),
  proxy: () => import('./proxy.js'),
  transcripts: {
    places: (env) => [[join(copilot.folder(env), 'session-state'), /\/(?:events|session-state\/[^/]+)\.jsonl$/]],
    format: () => import('./transcript.js'),
  },
};

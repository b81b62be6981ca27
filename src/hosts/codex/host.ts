import { join, resolve } from 'node:path';
import { homeOf } from '../../folders.js';
import { type Host, NOTHING, REWRITE } from '../host.js';
import { loadScriptReader } from './script/lazy.js';

/** The name under which `noteCall` records that a command was found in the rollout. */
export const UNDERSTOOD = 'codex-rollout';

export const codex: Host = {
  name: 'codex',
  title: 'Codex CLI',
  program: 'codex',
  folder: (env) => resolve(env.CODEX_HOME || join(homeOf(env), '.codex')),
  shellVariable: 'CODEX_THREAD_ID',
  sessionVariable: 'CODEX_THREAD_ID',
  cap: 40_000,
  // A comment, like an assignment before the command, hides a line from Codex's rules.
  bypass: 'start its line with `true RCLM_MODE=off;`',
  tools: {
    shell: ['exec_command', 'shell', 'shell_command', 'local_shell', 'container.exec'],
    edit: ['apply_patch'],
  },
  commandsIn(tool, input) {
    if (tool !== 'exec' || typeof input !== 'string') return undefined;
    const { commandsOf, readScript } = loadScriptReader();
    return commandsOf(readScript(input));
  },
  reach: { ...NOTHING, shell: 'all' },
  reachOf({ tool, input }) {
    // What a `wait` brings belongs to a script that the call does not show.
    if (tool === 'wait') return 'none';
    if (tool !== 'exec') return undefined;
    return typeof input === 'string' && loadScriptReader().printsOnlyCommands(input) ? 'all' : 'none';
  },
  refersBack: true,
  options: { rewrite: REWRITE },
  hook: () => import('./hook.js'),
  route: () => import('./route.js'),
  setup: () => import('./setup.js'),
  proxy: () => import('./proxy.js'),
  transcripts: {
    places: (env) =>
      ['sessions', 'archived_sessions'].map((name) => [join(codex.folder(env), name), /\.jsonl(?:\.zst)?$/]),
    format: () => import('./transcript.js'),
  },
};

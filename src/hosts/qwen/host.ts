import { join, resolve } from 'node:path';
import { homeOf } from '../../folders.js';
import { BYPASS_BY_COMMENT } from '../../model/host.js';
import { type Host, NOTHING } from '../host.js';

export const qwen: Host = {
  name: 'qwen',
  title: 'Qwen Code',
  program: 'qwen',
  folder: (env) => resolve(env.QWEN_HOME?.replace(/^~(?=\/|$)/, () => homeOf(env)) || join(homeOf(env), '.qwen')),
  shellVariable: 'QWEN_CODE',
  sessionVariable: 'QWEN_CODE_SESSION_ID',
  cap: 30_000,
  preview: 4000,
  // Past 500,000 characters of results it clears the oldest, down to half of that.
  horizon: 200_000,
  bypass: BYPASS_BY_COMMENT,
  habits: { reads: 'bare', echo: { beforeExcerpts: /Showing lines \d+-\d+ of \d+ from the edited file:\n$/ } },
  tools: { shell: ['run_shell_command'], read: ['read_file'], edit: ['edit', 'write_file'] },
  reach: { ...NOTHING, shell: 'stateless' },
  refersBack: true,
  isStartedByRclm: true,
  payloads: { resultField: 'tool_response', neverReplaced: ['"hook_event_name":"PostToolUse"'] },
  hook: () => import('./hook.js'),
  route: () => import('./route.js'),
  setup: () => import('./setup.js'),
};

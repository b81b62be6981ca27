import { join, resolve } from 'node:path';
import { homeOf } from '../../folders.js';
import { readConfigs } from '../proxy/config-files.js';
import { allFrame, flagValues, type HostProxy, type Launch, type Start } from '../proxy/host-proxy.js';
import { ANTHROPIC } from '../proxy/variables.js';
import { claude } from './host.js';

interface Settings {
  env?: Record<string, string>;
}

const VARIABLE = 'ANTHROPIC_BASE_URL';
const STATUS = /^Exit code (\d+)\n?/;
/** The host adds these to a result, and may pass on a message of the user's in one. */
const REMINDER = /\n*<system-reminder>/;
const DIRECTORY_NOTICE = /\nShell cwd was reset to .*$/;

export const proxy: HostProxy = {
  userAgent: /^claude-cli\//,
  marksFailures: true,
  frame(text, { kind, host }, failed) {
    // Nothing is cut from these, so a reminder in them is safe.
    if (kind === 'read' || kind === 'edit') return undefined;
    const [head = '', status] = (failed && STATUS.exec(text)) || [];
    // An error with no status is the host's or the user's, such as a refusal with its reason.
    const isHostsError = failed && !head && kind === 'shell' && host !== undefined;
    if (isHostsError || text.startsWith('<persisted-output>')) return allFrame(text);
    const reminderAt = text.search(REMINDER);
    const body = text.slice(head.length, reminderAt < 0 ? undefined : reminderAt).replace(DIRECTORY_NOTICE, '');
    return { head, body, tail: text.slice(head.length + body.length), exit: status ? Number(status) : undefined };
  },
  launch,
};

const parse = (text: string): Settings => JSON.parse(text.trim() || '{}');
const endpointIn = (all: readonly Settings[]): string | undefined =>
  all.map(({ env }) => env?.[VARIABLE]).findLast(Boolean);

function launch(start: Start): Launch {
  const { args, env, cwd } = start;
  const flag = flagValues(args, '--settings').at(-1);
  const given =
    flag && (flag.value.trim().startsWith('{') ? parse(flag.value) : readSettings(resolve(cwd, flag.value)));
  const configured = endpointIn([...readConfigs(settingsFiles(start), parse), given ?? {}]);
  const variables = { [VARIABLE]: start.route(configured || env[VARIABLE] || ANTHROPIC) };
  if (!configured) return { env: variables };

  // A settings file beats the environment, and only the last `--settings` beats a file.
  const path = start.file('settings.json', JSON.stringify({ ...given, env: { ...given?.env, ...variables } }));
  return { env: variables, args: args.toSpliced(flag?.end ?? 0, 0, '--settings', path) };
}

const readSettings = (path: string): Settings | undefined => readConfigs([path], parse)[0];

/** The weakest first. */
function settingsFiles({ args, env, cwd }: Start): string[] {
  const sources = flagValues(args, '--setting-sources').at(-1)?.value ?? 'user,project,local';
  const files = {
    user: join(claude.folder(env), 'settings.json'),
    project: join(cwd, '.claude/settings.json'),
    local: join(cwd, '.claude/settings.local.json'),
  };
  const chosen = Object.entries(files).flatMap(([source, path]) => (sources.includes(source) ? path : []));
  return [join(env.CLAUDE_CONFIG_DIR || homeOf(env), '.claude.json'), ...chosen];
}

// Uses a built release as a user would, and saves all that it wrote as a fixture:
//   node test/upgrade/record.mjs PATH/TO/dist/rclm.js > test/upgrade/state-0.1.json
import { execFileSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const program = realpathSync(process.argv[2]);
const root = realpathSync(mkdtempSync(join(tmpdir(), 'rclm-record-')));
const [home, cwd, tmp] = ['home', 'project', 'tmp'].map((name) => join(root, name));
const env = { HOME: home, TMPDIR: tmp, PATH: process.env.PATH, SHELL: '/bin/bash' };
const rclm = (args, input = '', more = {}) =>
  execFileSync(process.execPath, [program, ...args], { cwd, input, env: { ...env, ...more }, encoding: 'utf8' });
const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line(at + 1)}\n`).join('');

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return text;
}

function hook(tool_name, tool_input, tool_response) {
  const event = {
    session_id: 'old-session',
    cwd,
    hook_event_name: 'PostToolUse',
    tool_name,
    tool_input,
    tool_response,
  };
  rclm(['hook', 'claude'], JSON.stringify(event));
}
const shell = (command, stdout) => hook('Bash', { command }, { stdout: stdout.trimEnd() });

mkdirSync(tmp);
write(
  join(home, '.config/rclm/settings.yaml'),
  'version: 1\nbudgets:\n  answer: 600\nleaveAlone: [vault]\narchive:\n  maxDays: 30\n',
);
write(
  join(home, '.config/rclm/rules/shipit.yaml'),
  "name: shipit\ncommands: [shipit]\noutput: progress\nfinishes: true\npatterns:\n  routine: ['^uploading ']\n  outcome: ['^shipped']\n",
);
write(join(cwd, '.rclm/settings.yaml'), 'leaveAlone: [deploy.sh]\n');
execFileSync('script', ['-qec', `'${process.execPath}' '${program}' rules trust`, '/dev/null'], {
  cwd,
  env,
  input: 'y\n',
});
rclm(['mode', 'on']);
rclm(['install', 'claude']);

rclm(['run', '--reduce', '-c', 'seq 2000']);
rclm(['recall', 'last', '--lines', '100-120']);
rclm(['reduce', '-c', 'cargo login COMMANDCANARY', '--exit', '0'], lines(2001, String));
rclm(['run', '--reduce', '--', 'seq', '3000'], '', { HOME: '/dev/null' });

const source = write(
  join(cwd, 'rates.py'),
  lines(30, (n) => `rate_${n} = lookup("SOURCECANARY", region=${n}, fallback=None)`),
);
shell('cat rates.py', source);
shell(
  'cat .env',
  lines(10, (n) => `SERVICE_${n}_SECRET=ENVCANARY0123456789abcdef`),
);
shell(
  'vault kv get app',
  lines(10, (n) => `key${n}    VAULTCANARY0123456789abcdef`),
);
shell('pytest -q --db COMMANDCANARY', '...\n3 passed in 0.01s');
hook('TodoWrite', { todos: [{ content: 'Round the rates', status: 'pending' }] }, {});

const scrub = (text) =>
  text
    .replaceAll(root, '{{root}}')
    .replaceAll(process.execPath, '{{node}}')
    .replaceAll(dirname(program), '{{dist}}')
    .replace(/\brclm-\d+\//, 'rclm-{{uid}}/');
const files = readdirSync(root, { recursive: true })
  .sort()
  .map((name) => ({ name, stats: statSync(join(root, name)) }))
  .filter(({ stats }) => stats.isFile())
  .map(({ name, stats }) => ({
    path: scrub(name),
    mode: (stats.mode & 0o777).toString(8),
    text: scrub(readFileSync(join(root, name), 'utf8')),
  }));
console.log(JSON.stringify({ files }, null, 2));
rmSync(root, { recursive: true });

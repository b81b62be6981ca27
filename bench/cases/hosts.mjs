// Each hook is timed through the launcher that `rclm install` writes.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pytestRun } from '../harness/inputs.mjs';
import { bareEcho, bareStart, install, rclm } from '../harness/programs.mjs';

const input = { command: 'pytest -v' };

const RESULTS = {
  claude: (stdout, session_id) => ({
    hook_event_name: 'PostToolUse',
    session_id,
    tool_name: 'Bash',
    tool_input: input,
    tool_response: { stdout },
  }),
  gemini: (text, session_id, dir) => ({
    hook_event_name: 'AfterTool',
    session_id,
    transcript_path: join(dir, 'chats/session.jsonl'),
    tool_name: 'run_shell_command',
    tool_input: input,
    tool_response: { llmContent: `<untrusted_context>\nOutput: ${text}\nExit Code: 1\n</untrusted_context>` },
  }),
  pi: (text, sessionId) => ({
    type: 'tool_result',
    sessionId,
    toolName: 'bash',
    input,
    isError: true,
    content: [{ type: 'text', text: `${text}\n\nCommand exited with code 1` }],
  }),
  opencode: (output, sessionID) => ({
    input: { tool: 'bash', sessionID, args: input },
    output: { output, metadata: { exit: 1 } },
  }),
  copilot: (text, sessionId) => ({
    sessionId,
    toolName: 'bash',
    toolArgs: input,
    toolResult: { resultType: 'success', textResultForLlm: `${text}\n<shellId: 1 completed with exit code 1>` },
  }),
};

const REWRITES = {
  claude: (command) => ({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } }),
  codex: (command) => ({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } }),
  cursor: (command) => ({ hook_event_name: 'preToolUse', tool_name: 'Shell', tool_input: { command } }),
  antigravity: (CommandLine) => ({ toolCall: { name: 'run_command', args: { CommandLine } } }),
};

function hook(host, place, ...flags) {
  const words = ['hook', host, ...(host === 'copilot' ? ['postToolUse'] : [])];
  const folder = install(host, place, ...flags);
  return {
    argv: [join(folder, 'rclm'), ...words],
    // The launcher clears NODE_OPTIONS, through which the peak is read.
    peakArgv: rclm(...words),
    baseline: bareEcho(),
    async settle() {
      while (readdirSync(join(folder, 'running')).length > 0) await setTimeout(10);
      await setTimeout(10);
    },
  };
}

/** The host's hook gets a test run of this many lines, a new one each time, in one conversation. */
function resultFor(host, lines, dir) {
  return (round) => {
    // Gemini CLI would have read its last replacement by now.
    rmSync(join(dir, 'rclm'), { recursive: true, force: true });
    const output = lines === 1 ? `${round} passed` : pytestRun(lines).replaceAll('test_case', `test_${round}`);
    return JSON.stringify({ cwd: dir, ...RESULTS[host](output, 'bench', dir) });
  };
}

export default [
  ...Object.keys(RESULTS).flatMap((host) => [
    {
      name: `hook ${host}, small result`,
      sizes: { '1 line': 1 },
      main: host === 'claude' ? ['1 line'] : [],
      prepare: ({ size, ...place }) => ({
        ...hook(host, place),
        input: resultFor(host, size, place.dir),
        baseline: bareStart(),
        plain: ['true'],
        limits: { starts: 0.5 },
      }),
    },
    {
      name: `hook ${host}, test run`,
      sizes: { '250 lines': 250, '2,500 lines': 2500, '25,000 lines': 25_000 },
      main: host === 'claude' ? ['250 lines'] : [],
      prepare: ({ size, ...place }) => ({
        ...hook(host, place),
        input: resultFor(host, size, place.dir),
        bytes: pytestRun(size).length,
        check: ({ status, stdout }) => status === 0 && stdout !== '',
      }),
    },
  ]),
  ...Object.entries(REWRITES).map(([host, payloadOf]) => ({
    name: `hook ${host}, rewrite`,
    sizes: { '1 command': 1, '100 commands': 100, '1,000 commands': 1000 },
    prepare: ({ size, ...place }) => ({
      ...hook(host, place, '--rewrite'),
      input: JSON.stringify(payloadOf(Array(size).fill('pytest -q').join(' && '))),
      check: ({ stdout }) => stdout.includes(' run '),
    }),
  })),
  {
    name: 'install --dry-run',
    sizes: { '10 rules': 10, '1,000 rules': 1000, '10,000 rules': 10_000 },
    prepare({ size, env }) {
      const allow = Array.from({ length: size }, (_, at) => `Bash(task-${at}:*)`);
      const settings = JSON.stringify({ permissions: { allow } }, null, 2);
      mkdirSync(join(env.HOME, '.claude'), { recursive: true });
      writeFileSync(join(env.HOME, '.claude/settings.json'), settings);
      return { argv: rclm('install', 'claude', '--dry-run'), bytes: settings.length };
    },
  },
  {
    name: 'doctor',
    sizes: { '1 host': ['claude'], '3 hosts': ['claude', 'gemini', 'copilot'] },
    prepare({ size, ...place }) {
      for (const host of size) install(host, place);
      return { argv: rclm('doctor') };
    },
  },
  {
    name: 'uninstall',
    sizes: { '1 host': 'claude' },
    prepare: ({ size, ...place }) => ({
      argv: rclm('uninstall', size),
      // It is called before each round, outside the timing.
      input() {
        install(size, place);
        return '';
      },
    }),
  },
];

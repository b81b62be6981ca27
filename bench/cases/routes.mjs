// What an installed route adds to a command that takes 100 ms.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pytestRun } from '../harness/inputs.mjs';
import { fakeTool, install, rclm } from '../harness/programs.mjs';

const LINES = { '1 line': 1, '2,000 lines': 2000, '20,000 lines': 20_000, '200,000 lines': 200_000 };
const THREAD = '01a2d6ca-c9db-7ff2-8163-c18929d3a642';
const LIMITS = { 1: { starts: 0.5 }, 2000: { starts: 1 } };

function testRun(dir, lines) {
  const output = lines === 1 ? 'assert 42 == 43\n' : pytestRun(lines);
  writeFileSync(join(dir, 'output'), output);
  // A new output each time, as the archive would otherwise hold it already.
  fakeTool(dir, 'pytest', 'sleep 0.1; echo "run $$"; cat output; exit 1');
  return {
    bytes: output.length,
    peakArgv: rclm('run', '--', 'pytest', '-v'),
    check: ({ stdout }) => stdout.includes('assert 42 == 43') && (lines === 1 || stdout.includes(' recall ')),
    limits: LIMITS[lines],
  };
}

export default [
  {
    name: "Claude Code's prefix, 100 ms test run",
    sizes: LINES,
    main: ['1 line', '2,000 lines', '20,000 lines'],
    prepare({ size, dir, env }) {
      const script = "true && eval 'pytest -v' < /dev/null && pwd -P >| cwd";
      const prefix = join(install('claude', { dir, env }), 'rclm-shell');
      return { ...testRun(dir, size), argv: [prefix, script], plain: ['bash', '-c', script] };
    },
  },
  {
    name: "Codex's start-up file, 100 ms test run",
    sizes: LINES,
    main: ['1 line', '2,000 lines'],
    prepare({ size, dir, env }) {
      install('codex', { dir, env });
      const rollout = join(env.HOME, `.codex/sessions/2027/01/02/rollout-2027-01-02T14-25-43-${THREAD}.jsonl`);
      const payload = {
        type: 'function_call',
        call_id: 'call',
        name: 'exec_command',
        arguments: '{"cmd":"pytest -v"}',
      };
      mkdirSync(dirname(rollout), { recursive: true });
      writeFileSync(rollout, `${JSON.stringify({ type: 'response_item', payload })}\n`);
      // As Codex does, it gives the shell a process group of its own.
      const plain = [
        'env',
        `CODEX_THREAD_ID=${THREAD}`,
        'CODEX_TOOL_CALL_ID=call',
        'SHLVL=1',
        'perl',
        '-e',
        'setpgrp; exec @ARGV',
        'bash',
        '-c',
        'pytest -v',
      ];
      const [, BASH_ENV] = /BASH_ENV = "(.*?)"/.exec(readFileSync(join(env.HOME, '.codex/config.toml'), 'utf8'));
      return { ...testRun(dir, size), argv: plain.toSpliced(1, 0, `BASH_ENV=${BASH_ENV}`), plain };
    },
  },
];

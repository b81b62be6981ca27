// The real Codex with a default install, in each mode, shell and sandbox. It asserts on what the model receives.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { hasProgram } from '../support/programs.js';
import { DRIVERS, PROMPT } from './drivers.js';
import { openStage } from './stage.js';

const FILE = Array.from({ length: 120 }, (_, at) => `export const value${at} = compute('entry ${at}');\n`).join('');
const MIDDLE = "compute('entry 60')";
const PASS = 'test_case_5 PASSED';
const NOTE = 'rclm recall';
const RULES = `prefix_rule(pattern = ["pytest", "denied"], decision = "forbidden")
prefix_rule(pattern = ["touch", "asked"], decision = "prompt")
prefix_rule(pattern = ["touch", "../home/allowed"], decision = "allow")
`;

const script = (source) => ({ tool: 'exec', args: source });
const MODES = {
  direct: { driver: DRIVERS.codex, call: (tool, args) => ({ tool, args }) },
  code: {
    driver: DRIVERS['codex in code mode'],
    call: (tool, args) =>
      script(`const r = await tools.${tool}(${JSON.stringify(args)});
        text(r.session_id ? 'running with session ID ' + r.session_id : 'exited with code ' + r.exit_code);
        text('\\n' + r.output)`),
  },
};

function open({ mode = 'direct', shell = 'bash', sandbox = 'workspace-write' } = {}) {
  const { driver, call } = MODES[mode];
  const stage = openStage({ ...driver, files: { ...driver.files, '.codex/rules/default.rules': RULES } });
  stage.write(join(stage.project, 'values.js'), FILE);
  stage.write(join(stage.home, '.zshenv'), 'mine() { echo "my function"; }\n');
  stage.write(join(stage.home, 'mine.bash'), 'mine() { echo "my function"; }\n');
  // Codex takes the shell from the account, so it is shown another one, in a mount namespace of its own.
  const account = join(stage.home, 'passwd');
  stage.write(account, `root:x:0:0::${stage.home}:${stage.sh(`command -v ${shell}`).trim()}\n`);
  const asAccount = ['unshare', '-m', 'sh', '-c', 'mount --bind "$0" /etc/passwd && exec "$@"', account];
  const converseWith = (argv, steps) =>
    stage.converse(
      Object.entries(steps).map(([name, step]) => ({ name, ...step })),
      { argv: [...asAccount, ...argv] },
    );
  return {
    ...stage,
    converseWith,
    converse: (steps, flags = []) => converseWith(['codex', 'exec', '-s', sandbox, ...flags, PROMPT], steps),
    call,
    run: (cmd, more = {}) => call('exec_command', { cmd, ...more }),
    install: () => stage.sh(`BASH_ENV=${stage.home}/mine.bash ${stage.rclm} install codex`),
    doctor: () => stage.sh(`BASH_ENV=${stage.home}/mine.bash ${stage.rclm} doctor || true`),
  };
}

function openForTest(options?) {
  const stage = open(options);
  onTestFinished(stage.remove);
  stage.install();
  return stage;
}

const SETTINGS = [
  { mode: 'direct', shell: 'bash', sandbox: 'workspace-write' },
  { mode: 'code', shell: 'bash', sandbox: 'danger-full-access' },
  { mode: 'direct', shell: 'zsh', sandbox: 'danger-full-access' },
  { mode: 'code', shell: 'zsh', sandbox: 'workspace-write' },
];

describe.each(SETTINGS.filter(({ shell }) => hasProgram(shell)))('$mode mode, $shell, $sandbox', (setting) => {
  let stage: ReturnType<typeof open>;
  let results: Record<string, string>;
  let requests: string[];

  beforeAll(() => {
    stage = open(setting);
    stage.install();
    const { run, call } = stage;
    ({ results, requests } = stage.converse({
      compound: run('cd inner && for n in 0; do pytest $n; done 2>&1; echo "in $(basename "$PWD")"'),
      failing: run('pytest 2'),
      recalled: { ...run('RECALL --lines 1-20'), recalls: 'failing' },
      cutRead: run('cat values.js', { max_output_tokens: 200 }),
      firstRead: run('cat values.js'),
      secondRead: run('cat values.js'),
      capped: run('pytest 40', { max_output_tokens: 400 }),
      nested: run(`bash -c 'pytest 0' | grep -c PASSED; ${setting.shell} -c 'pytest 0' | grep -c PASSED`),
      underSh: run(`bash -c 'pytest 0' | grep -c PASSED`, { shell: '/bin/sh' }),
      streams: run('echo one; echo two >&2; echo three; pytest 0; echo four >&2'),
      own: run('mine; echo "$0"; env | grep -c rclm-startup'),
      bypassed: run('true RCLM_MODE=off; pytest 2'),
      early: run('pytest 0; sleep 7; pytest 3', { yield_time_ms: 5000 }),
      polled: { ...call('write_stdin', { session_id: 'POLLED', yield_time_ms: 30_000 }), polls: 'early' },
    }));
  });
  afterAll(() => stage.remove());

  it('says nothing at the start', () => {
    expect(requests[0].replaceAll('rclm-host-', '')).not.toMatch(/rclm/i);
  });

  it('shortens a compound line', () => {
    expect(results.compound).not.toContain(PASS);
    expect(results.compound).toMatch(/300 passed.*in inner/s);
  });

  it('shortens a failing run, and keeps its status and its raw output', () => {
    expect(results.failing).not.toContain(PASS);
    expect(results.failing).toMatch(/exited with code 1.*KeyError: 'babac'.*2 failed/s);
    expect(results.recalled).toContain(PASS);
  });

  it('refers a second read back to the first, and not to one that was cut', () => {
    expect(results.cutRead).not.toContain(MIDDLE);
    expect(results.firstRead).toContain(MIDDLE);
    expect(results.secondRead).not.toContain(MIDDLE);
    expect(results.secondRead).toContain('values.js');
  });

  it("fits under the call's limit", () => {
    expect(results.capped).toContain('40 failed');
    expect(results.capped).not.toContain('truncated');
  });

  it('gives exact bytes to a shell inside the command', () => {
    expect(results.nested).toMatch(/\n300\n300\n/);
    expect(results.underSh).toMatch(/\n300\n/);
  });

  it('keeps the order of the two streams', () => {
    expect(results.streams).toMatch(/one\ntwo\nthree\n.*300 passed.*four/s);
  });

  it("keeps the user's own start-up file, and takes its own away", () => {
    expect(results.own).toMatch(new RegExp(`my function\\n.*/${setting.shell}\\n0\\n`));
  });

  it('prints what has arrived before Codex stops waiting', () => {
    expect(results.early).toMatch(/running with session ID.*300 passed/s);
    expect(results.polled).toMatch(/exited with code 1.*3 failed/s);
    expect(results.early + results.polled).not.toContain(PASS);
  });

  it('has a bypass, which the statistics count', () => {
    expect(results.bypassed).toContain(PASS);
    expect(stage.sh(`${stage.rclm} stats --json`)).toMatch(/"rawReruns": ?1\b/);
  });

  it('notes commands in the ledger', () => {
    expect(stage.sh(`${stage.rclm} ledger`)).toContain('2 failed');
  });

  it('satisfies doctor', () => {
    expect(stage.doctor()).toMatch(/Codex CLI.*a sample came back shortened/);
  });
});

describe('code mode', () => {
  const count = "text(r.output.split('PASSED').length - 1 + ' passes')";

  it('gives exact bytes to a script that reads them', () => {
    const { converse, run } = openForTest({ mode: 'code' });
    const { results } = converse({
      parsed: script(`const r = await tools.exec_command({ cmd: 'pytest 0' }); ${count}`),
      unprinted: script("await tools.exec_command({ cmd: 'cat values.js' })"),
      read: run('cat values.js'),
      parsedRead: script("text((await tools.exec_command({ cmd: 'cat values.js' })).output.length + ' characters')"),
      started: run('sleep 2; pytest 0', { yield_time_ms: 500 }),
      polled: { ...script(`const r = await tools.write_stdin({ session_id: POLLED }); ${count}`), polls: 'started' },
      several: script(`for (const n of [1, 2]) text(await tools.exec_command({ cmd: \`pytest \${n}\` }))`),
    });
    expect(results.parsed).toContain('300 passes');
    expect(results.read).toContain(MIDDLE);
    expect(results.parsedRead).toContain(`${FILE.length} characters`);
    expect(results.polled).toContain('300 passes');
    expect(results.several).toMatch(/1 failed.*2 failed/s);
    expect(results.several).not.toContain(PASS);
  });
});

it.each(['direct', 'code'])('makes every decision as without rclm, in %s mode', (mode) => {
  const stage = open({ mode });
  onTestFinished(stage.remove);
  const { run, project, home } = stage;
  const traces = [
    ...['denied-ran', 'asked'].map((name) => join(project, name)),
    ...['allowed', 'unruled', 'escalated'].map((name) => join(home, name)),
  ];
  const decide = () => {
    const { results } = stage.converse({
      denied: run('pytest denied'),
      deniedInLine: run('pytest 1; pytest denied'),
      deniedBypass: run('true RCLM_MODE=off; pytest denied'),
      asked: run('touch asked'),
      allowed: run('touch ../home/allowed'),
      unruled: run('touch ../home/unruled'),
      escalated: run('touch ../home/escalated', { sandbox_permissions: 'require_escalated', justification: 'May I?' }),
      dangerous: run('rm -rf inner'),
    });
    const made = traces.filter((path) => existsSync(path));
    for (const path of made) rmSync(path);
    return { made, results: JSON.stringify(results).replace(/Chunk ID: \w+|Wall time:? [\d.]+/g, '') };
  };
  const without = decide();
  stage.install();
  expect(decide()).toEqual(without);
  expect(without.made).toEqual([join(home, 'allowed')]);
  expect(existsSync(join(project, 'inner'))).toBe(true);
});

it("asks the user what it would without rclm, and leaves the user's own command whole", () => {
  const stage = open();
  onTestFinished(stage.remove);
  const { run, home } = stage;
  const user = ['node', new URL('codex-user.mjs', import.meta.url).pathname, join(home, 'seen.json'), PROMPT];
  const session = () => {
    const { results } = stage.converseWith(user, {
      unasked: run('pytest 1'),
      ruled: run('touch asked'),
      dangerous: run('rm -rf inner'),
      escalated: run('pytest 2', { sandbox_permissions: 'require_escalated', justification: 'May I?' }),
    });
    return { results, ...JSON.parse(readFileSync(join(home, 'seen.json'), 'utf8')) };
  };
  const without = session();
  stage.install();
  const { asked, ownOutput, results } = session();
  expect(without.asked).toHaveLength(3);
  expect(asked).toEqual(without.asked);
  expect(ownOutput).toContain(PASS);
  expect(results.escalated).toContain('2 failed');
  expect(results.escalated).not.toContain(PASS);
});

it('shortens without the snapshot, without a login shell, and on a terminal', () => {
  const { converse, run, call } = openForTest();
  const { results } = converse(
    {
      plain: run('pytest 1'),
      noLogin: run('pytest 2', { login: false }),
      terminal: run('pytest 3', { tty: true }),
      prompt: run('read -p "Name? " name; [ -t 1 ] && echo "Hello, $name"', { tty: true, yield_time_ms: 3000 }),
      answer: {
        ...call('write_stdin', { session_id: 'POLLED', chars: 'Ada\n', yield_time_ms: 9000 }),
        polls: 'prompt',
      },
    },
    ['-c', 'features.shell_snapshot=false'],
  );
  expect(results.plain + results.noLogin + results.terminal).toMatch(/1 failed.*2 failed.*3 failed/s);
  expect(results.plain + results.noLogin + results.terminal).not.toContain(PASS);
  expect(results.prompt).toContain('Name?');
  expect(results.answer).toContain('Hello, Ada');
});

it('shows a file again after a compaction', () => {
  const { converse, run } = openForTest();
  const { results, requests } = converse(
    {
      first: run('cat values.js'),
      fills: { ...run('true'), tokens: 90_000 },
      summary: { text: 'A summary.' },
      again: run('cat values.js'),
    },
    ['-c', 'model_auto_compact_token_limit=50000'],
  );
  expect(requests.at(-2)).not.toContain(MIDDLE);
  expect(results.again).toContain(MIDDLE);
});

it('notes patches in the ledger', () => {
  const { converse, run, sh, rclm } = openForTest({ mode: 'code' });
  const patch = '*** Begin Patch\n*** Add File: added.txt\n+new\n*** End Patch';
  converse({ edit: script(`text(await tools.apply_patch(${JSON.stringify(patch)}))`), next: run('pytest 1') });
  expect(sh(`${rclm} ledger`)).toContain('added.txt');
});

it('leaves output whole where nothing can be archived', () => {
  const { converse, run } = openForTest({ sandbox: 'read-only' });
  expect(converse({ run: run('pytest 1') }).results.run).toMatch(/exited with code 1.*test_case_299 PASSED/s);
});

it('runs commands whole, and doctor says so, when they no longer reach rclm', () => {
  const { converse, run, doctor } = openForTest();
  const { results } = converse({ run: run('pytest 1') }, [
    '-c',
    'shell_environment_policy.include_only=["PATH","HOME"]',
  ]);
  expect(results.run).toContain(PASS);
  expect(doctor()).toContain('did not reach rclm');
});

it('runs commands whole, and doctor says so, when the rollout does not show them', () => {
  const { converse, run, doctor } = openForTest();
  expect(converse({ run: run('pytest 1') }, ['--ephemeral']).results.run).toContain(PASS);
  expect(doctor()).toContain('did not find them in its rollout');
});

it('runs commands with rclm removed, and gives config.toml back', () => {
  const stage = open();
  onTestFinished(stage.remove);
  const { run, home, copy, rclm } = stage;
  const config = () => readFileSync(join(home, '.codex/config.toml'), 'utf8');
  // Codex notes in its configuration that it trusts the project.
  stage.converse({});
  const before = config();
  stage.install();
  const removed = stage.converse({
    program: { ...run('pytest 1'), before: `mv ${copy}/dist ${copy}/away` },
    everything: { ...run('pytest 1'), before: `mv ${copy}/away ${copy}/dist; mv ${home}/.local/share ${home}/away` },
  }).results;
  for (const result of Object.values(removed)) expect(result).toMatch(/exited with code 1.*test_case_5 PASSED/s);
  expect(removed.program).not.toContain(NOTE);
  stage.sh(`mv ${home}/away ${home}/.local/share; ${rclm} uninstall codex`);
  expect(config()).toBe(before);
});

import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { hasTerminal, openShell } from '../shells/terminal.js';
import { hasProgram } from '../support/programs.js';
import { createSandbox, until } from '../support/sandbox.js';

const AGENT = { GEMINI_CLI: '1' };

describe.each(['bash', 'zsh', 'fish'] as const)('%s', (shell) => {
  const isFish = shell === 'fish';
  const init = (flags = '') => (isFish ? `rclm init fish ${flags} | source` : `eval "$(rclm init ${shell} ${flags})"`);
  const test = it.skipIf(!hasProgram(shell));
  const testOnTerminal = it.skipIf(!hasProgram(shell) || !hasTerminal);

  /** The stand-in for pytest says whether rclm started it. The aliases are set up in the file that scripts read too. */
  function setUp(startUp = init()) {
    const box = createSandbox();
    box.fake('pytest', 'echo "${RCLM_ACTIVE:+wrapped}${RCLM_ACTIVE-direct}" | cut -c1-7; exit ${STATUS:-0}');
    const file = box.write(`${box.home}/${isFish ? '.config/fish/config.fish' : '.zshenv'}`, `${startUp}\n`);
    // Bash takes a socket on standard input for a remote login, and would then skip BASH_ENV.
    const argv = shell === 'bash' ? [shell, '--norc'] : [shell];
    const exec = (words, env = {}, input?) =>
      box.exec([...argv, ...words], { env: { BASH_ENV: file, ...AGENT, ...env }, input });
    // The stand-ins are bash scripts, which must not read another shell's start-up file.
    const only = shell === 'bash' ? {} : { BASH_ENV: undefined };
    return {
      box,
      script: (path) => exec([path], only),
      line: (line, env = {}, input?) => exec(['-c', line], { ...only, ...env }, input),
    };
  }

  test("reduces in an agent's shell, and keeps the status", async () => {
    const { box, line } = setUp();
    box.fake('pytest', 'for n in {1..900}; do echo "tests/a.py::test_$n PASSED"; done; echo "E   boom"; exit 3');
    const { stdout, status } = await line('pytest -v');
    expect(stdout).toMatch(/E {3}boom[\s\S]*rclm recall/);
    expect(status).toBe(3);
  });

  test("leaves a person's shell alone unless asked", async () => {
    expect((await setUp().line('pytest', { GEMINI_CLI: undefined })).stdout).toBe('direct\n');
  });

  test('gives exact bytes to a program that captures the shell', async () => {
    const { box } = setUp('');
    box.fake('pytest', 'for n in {1..900}; do echo "tests/a.py::test_$n PASSED"; done');
    const exact = (await box.exec(['pytest'])).stdout;
    const source = "console.log(child_process.execFileSync(process.argv[1], process.argv.slice(2)) + 'end')";
    const program = (flags) => ['node', '-e', source, '--', shell, '-c', `${init(flags)}; pytest -v`];
    // A person's program, and then ones that an agent's host has started.
    for (const [flags, env] of [['--human'], ['', AGENT], ['', { AI_AGENT: '1' }]])
      expect((await box.exec(program(flags), { env })).stdout === `${exact}end\n`, JSON.stringify(env)).toBe(true);
    const declared = await box.exec(['sh', '-c', 'AI_AGENT=1 "$@"; true', 'sh', ...program()]);
    expect(declared.stdout).toContain('rclm recall');
  });

  test('keeps the options for Node away from rclm', async () => {
    expect((await setUp().line(`NODE_OPTIONS='--require ./gone' pytest`)).stdout).toBe('wrapped\n');
  });

  test('works on the line that sets it up', async () => {
    expect((await setUp('').line(`${init()}; true && pytest 2>&1`)).stdout).toBe('wrapped\n');
  });

  it.skipIf(!hasProgram(shell) || !hasProgram('python3') || process.platform !== 'linux')(
    'wraps for a host that reads a pipe',
    async () => {
      const { box } = setUp('');
      box.fake('pytest', 'for n in {1..900}; do echo "tests/a.py::test_$n PASSED"; done');
      const host = 'import subprocess, sys; print(subprocess.check_output(sys.argv[1:], text=True), end="")';
      // A version manager's shim for Python puts the real pytest first on the PATH.
      const argv = [
        'python3',
        '-c',
        host,
        'env',
        `PATH=${box.env.PATH}`,
        'GEMINI_CLI=1',
        shell,
        '-c',
        `${init()}; pytest -v`,
      ];
      expect((await box.exec(argv)).stdout).toContain('rclm recall');
    },
  );

  test('wraps a launcher', async () => {
    const { box, line } = setUp();
    box.fake('npx', 'exec "$@"');
    expect((await line('npx pytest')).stdout).toBe('wrapped\n');
  });

  test('passes arguments, variables and standard input', async () => {
    const { box, line } = setUp();
    box.fake('pytest', 'printf "[%s]" "${RCLM_ACTIVE:+wrapped}" "$@" "$NAME" "$(cat)"');
    expect((await line(`NAME=n pytest 'a | b' '' '*' -- -c`, {}, 'in')).stdout).toBe(
      '[wrapped][a | b][][*][--][-c][n][in]',
    );
  });

  test.for([
    'pytest | cat',
    'pytest 2>&1 | grep .',
    'pytest > out; cat out',
    'pytest > out 2>&1; cat out',
    'echo $(pytest)',
    'command pytest',
    'sh -c pytest',
    `${shell} -c pytest`,
    'pytest > out & wait; cat out',
    isFish ? 'begin; pytest; end | cat' : 'pytest > >(cat); sleep 0.2',
    isFish ? 'function f; pytest; end; f' : 'f() { pytest; }; f',
    'echo pytest > s; source ./s',
  ])('does not wrap in: %s', async (text) => {
    expect(await setUp().line(text)).toMatchObject({ stdout: 'direct\n', stderr: '' });
  });

  test('does not wrap in a script that reads the start-up file', async () => {
    const { box, script } = setUp();
    expect((await script(box.write('script', 'pytest\n'))).stdout).toBe('direct\n');
  });

  test("keeps the user's function", async () => {
    const own = isFish ? 'function pytest; echo mine; end' : 'pytest() { echo mine; }';
    expect((await setUp(`${own}\n${init()}`).line('pytest')).stdout).toBe('mine\n');
  });

  test("wraps the programs of the user's rules, if they are installed", async () => {
    const { box, line } = setUp();
    box.write(`${box.config}/rules/a.yaml`, '{name: a, commands: ["own|gone|$(touch${IFS}x)"], output: log}');
    box.fake('own', 'echo "${RCLM_ACTIVE:+wrapped}"');
    expect((await line('own; command -v gone; test -e x && echo ran')).stdout).toBe('wrapped\n');
  });

  test('still finds programs with which', async () => {
    const { box, line } = setUp();
    expect((await line('echo $(which pytest)')).stdout).toBe(`${box.bin}/pytest\n`);
  });

  test('runs commands when rclm has gone', async () => {
    const source = `rclm init ${shell} | sed 's|/dist/rclm.js|/gone.js|g' > saved; source ./saved`;
    expect((await setUp('').line(`${source}; pytest`)).stdout).toBe('direct\n');
  });

  test('ends a background job on kill', async () => {
    const { box, line } = setUp();
    box.fake('pytest', 'echo $$ > pid; exec sleep 50');
    const wait = `sh -c 'until test -s pid; do sleep 0.05; done'`;
    await line(`pytest > log 2>&1 &\n${wait}; kill ${isFish ? '$last_pid' : '$!'}`);
    const state = () => spawnSync('ps', ['-o', 'stat=', '-p', box.read('pid').trim()]).stdout.toString();
    await until(() => /^(?:Z|$)/.test(state()));
  });

  it.skipIf(isFish || !hasProgram(shell))('copes with strict options, subshells and their traps', async () => {
    const { stdout, stderr } = await setUp(`set -eua\n${init()}`).line(
      `(trap 'echo trap' EXIT; cd /; pytest); STATUS=1 pytest || echo failed; bash -c 'type -t pytest'`,
    );
    expect([stdout, stderr]).toEqual(['wrapped\ntrap\nwrapped\nfailed\nfile\n', '']);
  });

  testOnTerminal("keeps a person's aliases, completion and prompts", async () => {
    const { box } = setUp('');
    box.fake('pytest', 'echo "${RCLM_ACTIVE:+wrapped} with $*."');
    box.fake('psql', 'test -t 0 -a -t 1 && echo "on a terminal"');
    box.fake('make', 'echo "make $*."');
    const completion = {
      bash: 'complete -W --banana pytest',
      zsh: '_own() { compadd -- --banana }; compdef _own pytest',
      fish: 'complete -c pytest -l banana',
    }[shell];
    const session = await openShell(
      box,
      shell,
      `alias make='make -s'\n${completion}\n${init('--human')}\n${init('--human')}`,
    );
    expect(await session.run('pytest -q')).toContain('wrapped with -q.');
    expect(await session.run('pytest -q | cat')).toMatch(/(?<!wrapped) with -q\./);
    expect(await session.run('make all')).toContain('make -s all.');
    expect(await session.run('psql')).toContain('on a terminal');
    expect(await session.complete('pytest --ban')).toBe('pytest --banana');
  });
});

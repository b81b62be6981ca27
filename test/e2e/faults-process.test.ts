// The ways in which a wrapper changes what a command does.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { HAS_PROC, hasProgram } from '../support/programs.js';
import { createRepository, seq } from '../support/repository.js';
import { isAlive } from '../support/route.js';
import { createSandbox, RCLM, recallId, until } from '../support/sandbox.js';

describe('reduced text reaches a program or a file', () => {
  it("leaves the line's own redirects and substitutions exact", async () => {
    const box = await createRepository();
    await box.run('cat f > g');
    expect(box.read('g')).toBe(box.read('f'));
    expect((await box.run('n=$(grep -n . f | wc -l); echo $n')).stdout).toBe('5000\n');
  });

  const FORMS = [
    'X | cat',
    'X 2>&1 | cat',
    'X | cat; true',
    'X > g; cat g',
    'X > g 2>&1; cat g',
    'printf "%s\\n" "$(X)"',
    'cat <(X)',
    'cat < <(X)',
    'X > >(cat)',
    '{ X; true; } | cat',
    'echo | xargs X | cat',
    'sh -c "X; true" | cat',
    'cat <<E\n$(X)\nE',
    '(X &) | cat',
    'printf "%s\\n" "$(X &)"',
  ];
  for (const shell of ['bash', 'zsh']) {
    // On Linux, zsh's own process substitution needs /proc.
    it.skipIf(!hasProgram(shell) || (shell === 'zsh' && process.env.HIDDEN_PROC))(
      `gives exact bytes after a typed prefix under ${shell}`,
      async () => {
        const box = createSandbox();
        for (const form of FORMS) {
          const { stdout } = await box.exec([shell, '-c', form.replace('X', 'rclm run -- seq 9000')]);
          expect(stdout === seq(9000), form).toBe(true);
        }
        for (const form of ['X', 'X; true', 'X 2>&1 && true', 'echo | X', 'sh -c "X; true"']) {
          const { stdout } = await box.exec([shell, '-c', form.replace('X', 'rclm run -- seq 9000')]);
          expect(stdout, form).toContain(' recall ');
        }
      },
    );
  }

  it.skipIf(!hasProgram('make'))("gives exact bytes to make's $(shell)", async () => {
    const box = createSandbox();
    box.write('Makefile', 'count:\n\t@echo $(words $(shell rclm run -- seq 9000))\n');
    expect((await box.exec(['make', '-s'])).stdout).toBe('9000\n');
  });

  it('says once why a large output stayed exact', async () => {
    const box = createSandbox();
    const piped = await box.bash('rclm run -- seq 9000 | wc -l');
    expect([piped.stdout.trim(), piped.stderr]).toEqual(['9000', expect.stringMatching(/^[^\n]*--reduce[^\n]*\n$/)]);
    expect((await box.bash('rclm run -- seq 9000 > g')).stderr).toContain('--reduce');
    expect((await box.bash('rclm run -- seq 9 | cat; rclm run --aliased -- seq 9000 | cat')).stderr).toBe('');
    expect((await box.bash('rclm run --reduce -- seq 9000 | cat')).stdout).toContain(' recall ');
  });

  it.runIf(HAS_PROC)("tells Claude Code's output file from a redirect under it", async () => {
    const box = createSandbox();
    const env = { CLAUDECODE: '1' };
    const hostFile = box.write('claude-0/project/tasks/b1.output', '');
    await box.bash(`exec > ${hostFile} 2>&1; rclm run -- seq 9000; true`, { env });
    expect(box.read(hostFile)).toContain(' recall ');
    for (const form of ['X > g 2>&1', 'X > g 2>&1; true', '{ X; } > g 2>&1; true', 'exec > g 2>&1; X; true']) {
      await box.bash(form.replace('X', 'rclm run -- seq 9000'), { env });
      expect(box.read('g') === seq(9000), form).toBe(true);
    }
  });

  it('keeps a redirected standard error exact', async () => {
    const box = createSandbox();
    expect((await box.bash("rclm run -c 'seq 9000; seq 9000 >&2; sleep 1 &' 2> g")).stdout).toContain(' recall ');
    expect(box.read('g')).toBe(seq(9000));
  });
});

describe('the exit status changes', () => {
  it("is the child's alone", async () => {
    const box = await createRepository();
    const line = `for c in 'grep zz f' 'grep "[" f' nosuch 'false | cat' 'kill -TERM $$'; do rclm run -c "$c"; echo $?; done`;
    expect((await box.bash(line)).stdout).toBe('1\n2\n127\n0\n143\n');
  });

  it("is a shell's for a program that cannot start", async () => {
    const box = createSandbox();
    expect(await box.rclm(['run', '--', 'nosuch'])).toMatchObject({
      status: 127,
      stderr: 'rclm: nosuch: command not found\n',
    });
    expect((await box.rclm(['run', '--', box.write('plain', 'x')])).status).toBe(126);
  });

  it.runIf(HAS_PROC)('is not 0 after a real-time signal, or for output that a full disk lost', async () => {
    const box = createSandbox();
    expect((await box.exec(['node', RCLM, 'run', '-c', 'kill -37 $$'])).status).toBe(165);
    expect((await box.bash("rclm run --reduce -c 'seq 9000' > /dev/full")).status).toBe(1);
  });

  it.each([130, 137, 141, 143])('stays status %i, which is no signal', async (status) => {
    expect(await createSandbox().run(`exit ${status}`)).toMatchObject({ status, signal: null, stderr: '' });
  });

  it.each(['SIGKILL', 'SIGPIPE', 'SIGUSR1', 'SIGINT'])('ends by %s when the command does', async (signal) => {
    expect(await createSandbox().run(`echo a; exec sh -c 'kill -${signal.slice(3)} $$'`)).toMatchObject({
      signal,
      stdout: 'a\n',
    });
  });
});

describe('another command runs', () => {
  it('runs it once, with its own arguments, and adds only RCLM_ACTIVE', async () => {
    const box = createSandbox();
    box.fake('pytest', 'echo "$# $*" >> calls; env | grep -v "^_=" | sort > e');
    await box.run('pytest -k "a b"');
    expect(box.read('calls')).toBe('2 -k a b\n');
    const wrapped = box.read('e');
    await box.bash('pytest');
    expect(wrapped.replace('RCLM_ACTIVE=1\n', '')).toBe(box.read('e'));
  });

  it('gives NODE_OPTIONS to the command alone', async () => {
    const env = { NODE_OPTIONS: '--flag-of-a-newer-node' };
    const { stdout } = await createSandbox().run('env | grep NODE_OPTIONS; seq 9000', { env });
    expect(stdout).toMatch(/^NODE_OPTIONS=--flag-of-a-newer-node\n1\n.* recall /s);
  });

  it('gives flags after the program to the program', async () => {
    const box = createSandbox();
    box.fake('tool', 'printf "<%s>" "$@"');
    for (const dashes of [['--'], []])
      expect((await box.rclm(['run', ...dashes, 'tool', '--help', '--', '', '007', '$x'])).stdout).toBe(
        '<--help><--><><007><$x>',
      );
  });

  it('passes through inside another run', async () => {
    const box = createSandbox();
    box.fake('outer', 'rclm run --reduce -- seq 9000 > g');
    await box.run('outer');
    expect(box.read('g')).toBe(seq(9000));
  });
});

describe('wrapping changes what the line means', () => {
  it('keeps a here-document', async () => {
    const box = createSandbox();
    await box.run(`cat > h <<'E'\n$x "y" \\n\nE`);
    expect(box.read('h')).toBe('$x "y" \\n\n');
  });

  it('uses bash when the login shell is neither bash nor zsh', async () => {
    expect((await createSandbox().run('[[ a = a ]] && echo yes', { env: { SHELL: '/bin/sh' } })).stdout).toBe('yes\n');
  });

  it('still runs a line that does not parse', async () => {
    const { stdout, status } = await createSandbox().run('seq 9000\nif then');
    expect([stdout, status]).toEqual([seq(9000), 2]);
  });

  it('keeps the order of both streams, real pipes and further descriptors', async () => {
    const box = createSandbox();
    const line = 'for n in 1 2 3; do echo o$n; echo e$n > /dev/stderr; done';
    expect((await box.bash(`rclm run -c '${line}' 2>&1`)).stdout).toBe('o1\ne1\no2\ne2\no3\ne3\n');
    box.fake('tool', 'echo file >&3; cat <&7; cat "$1"');
    expect((await box.bash('rclm run -- tool <(echo sub) 3> g 7< <(echo pipe)')).stdout).toBe('pipe\nsub\n');
    expect(box.read('g')).toBe('file\n');
    // Newer Nodes keep a spare /dev/null open, which cannot be told from an inherited one.
    const others = 'for n in {3..30}; do (: >&$n) 2>/dev/null && ! [ /dev/fd/$n -ef /dev/null ] && echo $n; done';
    expect((await box.run(others)).stdout).toBe((await box.bash(others)).stdout);
  });
});

describe('hangs and held-back output', () => {
  it('returns at once and leaves a background job alive', async () => {
    const box = createSandbox();
    const { stdout } = await box.run('sleep 50 & echo $!');
    expect(isAlive(stdout)).toBe(true);
    process.kill(Number(stdout));
  });

  it('keeps what a background job prints later', async () => {
    const box = createSandbox();
    const { stdout, stderr } = await box.run('(until [ -e go ]; do sleep 0.05; done; echo log; touch alive) & echo up');
    expect(stdout).toBe('up\n');
    box.write('go', '');
    await until(() => existsSync(join(box.cwd, 'alive')));
    await until(async () => (await box.rclm(['recall', recallId(stderr)])).stdout === 'log\n');
  });

  it("passes it on to a host's output file", async () => {
    const box = createSandbox();
    await box.bash(`rclm run --reduce -c '(sleep 0.5; echo log) & echo up' > out 2>&1`);
    await until(() => box.read('out') === 'up\nlog\n');
  });

  it('returns while a background job floods the pipe', async () => {
    const box = createSandbox();
    const { status } = await box.run('yes & echo $! > pid');
    process.kill(Number(box.read('pid')));
    expect(status).toBe(0);
  });

  it.each([
    ['a server', 'echo ready', /ready\n/],
    ["a finishing tool's prompt", 'printf "Overwrite? [y/N] "', /Overwrite\? \[y\/N\] $/],
    ["a finishing tool's instruction", 'echo "Press Enter to continue..."', /Press Enter/],
  ])('shows %s while it runs', async (kind, first, shown) => {
    const box = createSandbox();
    const tool = kind === 'a server' ? 'serve' : 'pytest';
    box.fake(tool, `${first}; read answer; echo "got $answer"`);
    const { child, waitFor, result } = box.start(['rclm', 'run', '--', tool]);
    const early = await waitFor(shown);
    child.stdin.end('y\n');
    expect((await result).stdout).toBe(`${early}got y\n`);
  });
});

describe('standard input is not forwarded', () => {
  it('gives it to the command and never reads it', async () => {
    const box = createSandbox();
    expect((await box.bash("seq 3 | rclm run -c 'wc -l'")).stdout.trim()).toBe('3');
    expect((await box.bash('seq 3 | { rclm run -c true; cat; }')).stdout).toBe('1\n2\n3\n');
  });
});

describe('signals, orphans and crashes', () => {
  it('prints what it held, ends by the signal and leaves no descendant', async () => {
    const box = createSandbox();
    box.fake('pytest', `echo a; sh -c 'echo $$ > new; mv new pid; exec sleep 50'; touch late`);
    const { child, result } = box.start(['rclm', 'run', '-c', 'pytest; touch late']);
    await until(() => existsSync(join(box.cwd, 'pid')));
    child.kill('SIGTERM');
    expect(await result).toMatchObject({ stdout: 'a\n', signal: 'SIGTERM' });
    await until(() => !isAlive(box.read('pid')));
    expect(existsSync(join(box.cwd, 'late'))).toBe(false);
  });

  it('lets a command that handles the signal choose its status', async () => {
    const box = createSandbox();
    const script = `process.on('SIGINT', () => { console.log('bye'); process.exit(7); }); fs.writeFileSync('up', ''); setTimeout(() => {}, 50000)`;
    const { child, result } = box.start(['rclm', 'run', '--', 'node', '-e', script]);
    await until(() => existsSync(join(box.cwd, 'up')));
    child.kill('SIGINT');
    expect(await result).toMatchObject({ stdout: 'bye\n', status: 7 });
  });

  it('is protected by nohup', async () => {
    const box = createSandbox();
    const line = 'kill -HUP $$; touch up; until [ -e go ]; do sleep 0.05; done; env | grep -c ^RCLM_';
    const { child, result } = box.start(['nohup', 'rclm', 'run', '-c', line]);
    await until(() => existsSync(join(box.cwd, 'up')));
    child.kill('SIGHUP');
    box.write('go', '');
    expect(await result).toMatchObject({ stdout: '1\n', status: 0 });
  });

  it('passes a message on to the command alone', async () => {
    const box = createSandbox();
    const line = 'trap "echo got; kill \\$!; exit 4" USR1; sleep 50 & touch up; wait';
    const { child, result } = box.start(['rclm', 'run', '-c', line]);
    await until(() => existsSync(join(box.cwd, 'up')));
    child.kill('SIGUSR1');
    expect(await result).toMatchObject({ stdout: 'got\n', status: 4 });
  });

  it('streams an output past the limit through whole', async () => {
    const box = createSandbox();
    const { stdout } = await box.bash(
      "rclm run --reduce -c 'yes | head -c 100000000' | cksum; yes | head -c 100000000 | cksum",
    );
    expect(stdout).toMatch(/^(\d+ 100000000\n)\1$/);
  });

  it.each(['--aliased', '--reduce', '--raw'])('lets the command meet a closed pipe, with %s', async (flag) => {
    const { stdout, stderr } = await createSandbox().bash(`rclm run ${flag} -- yes | head -1; echo \${PIPESTATUS[0]}`);
    expect([stdout, stderr]).toEqual(['y\n141\n', '']);
  });

  it('does not leave a command waiting to open /dev/stdout once its reader has gone', async () => {
    const line = `rclm run -c 'while echo y > /dev/stdout; do sleep 0.02; done' | head -1`;
    expect((await createSandbox().bash(line)).stdout).toBe('y\n');
  });

  it('keeps the status when standard output is closed or full', async () => {
    const box = createSandbox();
    expect((await box.bash("rclm run --reduce -c 'seq 9000; exit 5' >&-")).status).toBe(5);
    if (!existsSync('/dev/full')) return;
    const full = await box.bash("rclm run --reduce -c 'seq 9000; exit 5' > /dev/full");
    expect(full).toMatchObject({ status: 5, stderr: expect.stringContaining('ENOSPC') });
  });

  // On Linux, Node itself does not start there without /proc.
  it.skipIf(process.env.HIDDEN_PROC)('runs in a directory that has been deleted', async () => {
    const box = createSandbox();
    const { stdout, status } = await box.bash('mkdir d; cd d; rmdir ../d; rclm run -- seq 9000');
    expect(status).toBe(0);
    expect((await box.rclm(['recall', recallId(stdout)])).stdout).toBe(seq(9000));
  });
});

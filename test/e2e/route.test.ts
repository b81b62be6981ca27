// An installed route: the launcher runs the command, and Node only reads its output.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { HAS_PROC, hasProgram } from '../support/programs.js';
import { seq } from '../support/repository.js';
import { installRoute, isAlive, scriptFor } from '../support/route.js';
import { recallId, until } from '../support/sandbox.js';

describe('the command runs as typed', () => {
  it('keeps variables that dash would drop, and exported functions, also for an MCP server', async () => {
    const { box, prefix, run } = await installRoute();
    const env = { 'spring.profile': 'test', 'INPUT_API-KEY': '1' };
    const names = (text) => text.match(/^(?:spring\.|INPUT_API-)/gm).length;
    expect(names((await run('env', { env })).stdout)).toBe(2);
    expect(names((await box.exec([prefix, 'env'], { env })).stdout)).toBe(2);
    // The launcher itself must not call one.
    const line = `read() { echo mine; }; export -f read; exec "${prefix}" "${scriptFor('read')}"`;
    expect((await box.bash(line)).stdout).toBe('mine\n');
  });

  it('adds only RCLM_ACTIVE to the environment', async () => {
    const { box, run } = await installRoute();
    const env = { NODE_OPTIONS: '--no-warnings', TMOUT: '900', SHLVL: '3' };
    const line = 'env | grep -v "^_=\\|^RCLM_ACTIVE=" | sort > e';
    await run(line, { env });
    const routed = box.read('e');
    await box.exec(['bash', '-c', scriptFor(line)], { env });
    expect(routed).toBe(box.read('e'));
  });

  it("reads BASH_ENV once, in the command's shell", async () => {
    const { box, run } = await installRoute();
    const env = { BASH_ENV: box.write('start', 'echo read >> log'), SHLVL: '1' };
    await run('true', { env });
    expect(box.read('log')).toBe('read\n');
  });

  it('keeps NODE_OPTIONS from its own Node, and still reduces', async () => {
    const { box, run } = await installRoute();
    const unknown = await run('seq 9000; exit 3', { env: { NODE_OPTIONS: '--flag-of-a-newer-node' } });
    expect(unknown).toMatchObject({ status: 3, stdout: expect.stringContaining(' recall '), stderr: '' });
    const preload = box.write('preload.cjs', "require('fs').writeFileSync('preloaded', '')");
    await run('true', { env: { NODE_OPTIONS: `--require ${preload}` } });
    expect(existsSync(join(box.cwd, 'preloaded'))).toBe(false);
  });

  it('gives it its input and its other descriptors, and none of its own', async () => {
    const { box, launcher } = await installRoute();
    const others = 'for n in {4..60}; do (: >&$n) 2>/dev/null && echo open $n; done';
    const line = `echo in | "${launcher}" run --reduce -c 'cat; echo three >&3; ${others}; true' 3> g`;
    expect((await box.bash(line)).stdout).toBe((await box.bash(`echo in; ${others}`)).stdout);
    expect(box.read('g')).toBe('three\n');
  });

  it('leaves Ctrl-C to the command, which a background job would ignore', async () => {
    const { run } = await installRoute();
    expect(await run('sh -c "kill -INT \\$\\$; echo ignored"')).toMatchObject({ stdout: '', status: 130 });
  });

  it('keeps the order of streams that go to one place, and keeps others apart', async () => {
    const { box, prefix, run } = await installRoute();
    const line = 'for n in 1 2; do echo o$n; echo e$n > /dev/stderr; done';
    expect(await run(line)).toMatchObject({ stdout: 'o1\no2\n', stderr: 'e1\ne2\n' });
    await box.exec(['bash', '-c', 'exec "$0" "$1" > out 2>&1', prefix, scriptFor(line)]);
    expect(box.read('out')).toBe('o1\ne1\no2\ne2\n');
  });

  it('has no process of rclm beside a command that looks for processes', async () => {
    const { box, run } = await installRoute();
    box.fake('pgrep', 'echo "beside rclm: ${RCLM_ACTIVE-no}"');
    expect((await run('cd . && pgrep -f server')).stdout).toBe('beside rclm: no\n');
  });

  it.skipIf(!HAS_PROC)('keeps exported shell options by each way in', async () => {
    const { box, run, launcher } = await installRoute();
    const line = `bash -c 'false | true; echo $?; shopt -q nullglob; echo $?'`;
    for (const prefix of ['rclm run --', 'rclm with', `${launcher} run --reduce --`])
      expect((await box.bash(`env SHELLOPTS=pipefail BASHOPTS=nullglob ${prefix} ${line}`)).stdout).toBe('1\n0\n');
    expect((await run(line, { env: { SHELLOPTS: 'pipefail', BASHOPTS: 'nullglob' } })).stdout).toBe('1\n0\n');
  });

  it('ends when a signal to its group comes before the command has begun', async () => {
    const { box, launcher, run } = await installRoute();
    // The job's two shells die at the moment when neither has set its traps.
    const script = box
      .read(launcher)
      .replace('run_and_report() {', () => 'run_and_report() { find_own_pid; kill -TERM $1 $rclm_own_pid;')
      .replace(': "$(run_and_report "$@")" &', () => '{ find_own_pid; : "$(run_and_report $rclm_own_pid)"; } &');
    box.write(launcher, script);
    expect(await run('echo ran')).toMatchObject({ stdout: '', status: 143 });
  });

  it('starts before Node does', async () => {
    const { box, run, replaceNode } = await installRoute();
    replaceNode(`until [ -e started ]; do sleep 0.02; done; exec "${process.execPath}" "$@"`);
    expect(recallId((await run('touch started; seq 9000')).stdout)).toBeTruthy();
    expect(readdirSync(join(box.home, '.local/share/rclm/running'))).toEqual([]);
  });

  it('reduces once under a typed prefix, and not at all for its bypass', async () => {
    const { run } = await installRoute();
    for (const line of ['rclm run -- seq 9000', 'cd . && rclm run -c "seq 9000"'])
      expect((await run(line)).stdout.match(/ recall [0-9a-f]/g), line).toHaveLength(1);
    for (const line of ['rclm run --raw -- seq 9000', 'rclm run -- seq 9000 > g; cat g'])
      expect((await run(line)).stdout === seq(9000), line).toBe(true);
  });

  it('does not switch rclm off for what outlives the run', async () => {
    const { box, run } = await installRoute();
    const RCLM_ACTIVE = (await run('printf %s "$RCLM_ACTIVE"')).stdout;
    expect((await box.run('seq 9000', { env: { RCLM_ACTIVE } })).stdout).toContain(' recall ');
  });

  it.skipIf(!hasProgram('python3'))('leaves a terminal to a command that may prompt', async () => {
    const { box, prefix } = await installRoute();
    box.fake('pytest', 'seq 9000');
    const onTerminal = async (line) =>
      (await box.exec(['python3', '-c', 'import pty, sys; pty.spawn(sys.argv[1:])', prefix, scriptFor(line)])).stdout;
    expect(await onTerminal('sh -c "test -t 1 && echo terminal"; ./unknown 2>/dev/null')).toBe('terminal\r\n');
    expect(await onTerminal('ls -1R /usr/include /usr/share')).toContain(' recall ');
  });
});

it('keeps to what bash 3.2 and a sandbox allow', async () => {
  const { box, launcher, prefix } = await installRoute();
  const code = [launcher, prefix]
    .map((path) => box.read(path).replace(/^(?:\s*#|rclm_(?:node|program|recall)=).*/gm, ''))
    .join('');
  const later =
    /\b(?:mapfile|readarray|coproc|wait -n|(?:declare|local) -[Agn])\b|\[\[ -v |\$\{\w+(?:,|\^|@\w)|&>>|\|&|;;?&/;
  const denied = /<<|[<>]\(|\/proc\b|\bps\b|\d\d[<>]|[<>]&\d\d|\{\w+\}[<>]/;
  expect([later.exec(code)?.[0], denied.exec(code)?.[0]]).toEqual([undefined, undefined]);
});

it('has doctor say where nothing is saved, if there is such a place', async () => {
  const { box } = await installRoute();
  expect((await box.rclm(['doctor'])).stdout.includes('they save nothing in Claude Code')).toBe(!HAS_PROC);
});

describe('its status', () => {
  it.runIf(process.platform === 'linux')('tells of a real-time signal and of a full disk', async () => {
    const { box, launcher, run } = await installRoute();
    expect((await run('exec sh -c "kill -37 \\$\\$"')).status).toBe(165);
    const full = await box.bash(`"${launcher}" run --reduce -c 'seq 9000' > /dev/full`);
    expect(full).toMatchObject({ status: 1, stderr: expect.stringContaining('ENOSPC') });
  });

  it('tells of a closed pipe', async () => {
    const { box, launcher } = await installRoute();
    const line = `"${launcher}" run --reduce --raw -- yes | head -1; echo \${PIPESTATUS[0]}`;
    expect(await box.bash(line)).toMatchObject({ stdout: 'y\n141\n', stderr: '' });
  });
});

describe.each(['working', 'broken'])('with a %s Node', (state) => {
  async function open() {
    const route = await installRoute();
    if (state === 'broken') route.replaceNode('exit 127');
    return route;
  }

  it('prints what it held, and ends by the signal', async () => {
    const { box, start } = await open();
    const { child, result } = start('echo a; echo $$ > new; mv new pid; exec sleep 50');
    await until(() => existsSync(join(box.cwd, 'pid')));
    child.kill('SIGTERM');
    expect(await result).toMatchObject({ stdout: 'a\n', stderr: '', signal: 'SIGTERM' });
  });

  it('lets a command that handles the signal choose its status', async () => {
    const { box, start } = await open();
    const { child, result } = start('trap "echo bye; exit 7" INT; touch up; while :; do sleep 0.05; done');
    await until(() => existsSync(join(box.cwd, 'up')));
    child.kill('SIGINT');
    expect(await result).toMatchObject({ stdout: 'bye\n', status: 7 });
  });

  it('returns while a background job lives on, and passes on what that prints', async () => {
    const { box, prefix } = await open();
    const line = '(until [ -e go ]; do sleep 0.05; done; echo log) & echo up';
    await box.exec(['bash', '-c', 'exec "$0" "$1" > out 2>&1', prefix, scriptFor(line)]);
    await until(() => box.read('out') === 'up\n');
    box.write('go', '');
    await until(() => box.read('out') === 'up\nlog\n');
  });

  it('is protected by nohup', async () => {
    const { box, prefix } = await open();
    const line = 'touch up; until [ -e go ]; do sleep 0.05; done; echo done';
    const { child, result } = box.start(['nohup', prefix, scriptFor(line)]);
    await until(() => existsSync(join(box.cwd, 'up')));
    child.kill('SIGHUP');
    box.write('go', '');
    expect(await result).toMatchObject({ stdout: 'done\n', status: 0 });
  });
});

describe('signals', () => {
  it('says so when Node is killed, and gives the rest and the status', async () => {
    const { run, replaceNode } = await installRoute();
    replaceNode('touch killed; kill -KILL $$');
    const result = await run('until [ -e killed ]; do sleep 0.02; done; echo rest; exit 3');
    expect(result).toMatchObject({ status: 3, stdout: 'rest\n', stderr: expect.stringContaining('may be missing') });
  });

  it.each(['SIGTERM', 'SIGKILL'])('%s to the launcher alone ends the command', async (signal) => {
    const { box, start } = await installRoute();
    const inner = 'sh -c "echo \\$\\$ > new; mv new pid; exec sleep 50"';
    // Nothing passes SIGKILL on to descendants, with or without rclm.
    const { child, result } = start(signal === 'SIGTERM' ? `${inner}; touch late` : `exec ${inner}`);
    await until(() => existsSync(join(box.cwd, 'pid')));
    child.kill(signal);
    await result;
    await until(() => !isAlive(box.read('pid')));
    expect(existsSync(join(box.cwd, 'late'))).toBe(false);
  });

  it('does not wait for a background job that holds the pipe of a host', async () => {
    const { run } = await installRoute();
    const { stdout, stderr } = await run('sleep 50 & echo $!');
    expect([isAlive(stdout), stderr]).toEqual([true, expect.stringContaining('later output')]);
    process.kill(Number(stdout));
  });
});

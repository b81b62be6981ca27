import { join } from 'node:path';
import { expect, it } from 'vitest';
import { OUTPUT, openHost } from '../hosts/support.js';
import { scriptFor } from '../support/route.js';
import { until } from '../support/sandbox.js';

async function installed() {
  const host = openHost('claude');
  const { box } = host;
  const env = { XDG_DATA_HOME: join(box.home, "it's a folder"), SHELL: '/bin/bash' };
  await box.rclm(['install', 'claude'], { env });
  const settings = JSON.parse(box.read(join(box.home, '.claude/settings.json')));
  const prefix = settings.env.CLAUDE_CODE_SHELL_PREFIX;
  const launcher = prefix.replace(/-shell$/, '');
  return {
    ...host,
    env,
    launcher,
    hook: settings.hooks.PostToolUse[0].hooks[0].command,
    start: (script, options = {}) => box.exec([prefix, script], { ...options, env: { ...env, ...options.env } }),
    /** As if what the launcher names had moved. */
    lose(variable, path = '/gone') {
      box.write(launcher, box.read(launcher).replace(new RegExp(`^${variable}=.*`, 'm'), `${variable}=${path}`));
    },
  };
}

it("reduces a failing command under the host's cap, with its status and a note that works off the PATH", async () => {
  const { box, start } = await installed();
  const { status, stdout } = await start(scriptFor('pytest 200'));
  expect([status, stdout.length < 10_000]).toEqual([1, true]);
  const recalled = await box.bash(`PATH=/usr/bin:/bin; ${/all of it: (.*)\]/.exec(stdout)[1]} --lines 2`);
  expect(recalled.stdout).toContain('collected 500 items');
});

it('gives every byte back for a recall or a bypass that goes through the prefix', async () => {
  const { box, start } = await installed();
  const whole = (await box.bash('seq 900000')).stdout;
  const recall = /all of it: (.*)\]/.exec((await start(scriptFor('seq 900000'))).stdout)[1];
  for (const line of [recall, 'RCLM_MODE=off seq 900000', 'seq 900000 # RCLM_MODE=off'])
    expect((await start(scriptFor(line))).stdout === whole, line).toBe(true);
});

it('leaves a here-document as it was typed', async () => {
  const { box, start } = await installed();
  await start(scriptFor(`cat > h <<'E'\n$x "y" \\n\nE`));
  expect(box.read('h')).toBe('$x "y" \\n\n');
});

it('lets the host learn the new directory', async () => {
  const { box, start } = await installed();
  await start(scriptFor('cd ..'));
  expect(box.read('../where')).toBe(`${box.root}\n`);
});

it('passes hooks and MCP servers through, and starts Node once for the command and once for the hook', async () => {
  const { box, start, hook, payloads } = await installed();
  const env = { NODE_V8_COVERAGE: join(box.tmp, 'starts') };
  expect((await start('cat', { env, input: 'protocol' })).stdout).toBe('protocol');
  await start(scriptFor('echo hi'), { env });
  expect((await start(hook, { env, input: JSON.stringify(payloads().shell) })).stdout).toContain('updatedToolOutput');
  const starts = async () => Number((await box.bash('ls "$TMPDIR/starts" | cut -d- -f2 | sort -u | wc -l')).stdout);
  await until(async () => (await starts()) >= 2);
  expect(await starts()).toBe(2);
});

it('uses the Node on the PATH when its own has moved', async () => {
  const { start, lose } = await installed();
  lose('rclm_node');
  expect((await start(scriptFor('pytest 2'))).stdout).toContain('[rclm shortened');
});

it.each([
  ['rclm is gone', ({ lose }) => lose('rclm_program')],
  [
    'only an old Node is left',
    ({ lose, box }) => {
      lose('rclm_node');
      box.fake('node', 'echo v16.0.0');
    },
  ],
  ['Node no longer starts', ({ lose, box }) => lose('rclm_node', box.fake('broken', 'echo "no libc" >&2; exit 127'))],
  ['rclm is half written', ({ lose, box }) => lose('rclm_program', box.write('rclm.js', ''))],
])('runs commands unreduced when %s', async (_when, damage) => {
  const host = await installed();
  const { box, start, launcher, env } = host;
  box.fake('pytest', `cat ${box.write('output', OUTPUT)}; exit 1`);
  damage(host);
  const whole = { status: 1, stdout: OUTPUT, stderr: '' };
  expect(await start(scriptFor('pytest'))).toMatchObject(whole);
  expect(await box.exec([launcher, 'run', '--reduce', '--host', 'codex', '-c', 'pytest'], { env })).toMatchObject(
    whole,
  );
  expect(await box.exec([launcher, 'run', '--', 'pytest'], { env })).toMatchObject(whole);
});

it('stops reducing at once when rclm is uninstalled', async () => {
  const { box, start, hook, env, payloads } = await installed();
  await box.rclm(['uninstall', 'claude'], { env });
  expect((await start(scriptFor('pytest 2'))).stdout).toBe(`${OUTPUT}\n`);
  expect(await start(hook, { input: JSON.stringify(payloads().shell) })).toMatchObject({
    status: 0,
    stdout: '',
    stderr: '',
  });
});

it("lets a project's hook yield to the user's, so that no result is seen twice", async () => {
  const { box, payloads } = openHost('copilot');
  const reply = async () => {
    const { bash } = JSON.parse(box.read('.github/hooks/rclm.json')).hooks.postToolUse[0];
    return (await box.bash(bash, { input: JSON.stringify(payloads().mcp) })).stdout;
  };
  await box.rclm(['install', 'copilot', '--project']);
  expect(await reply()).toContain('modifiedResult');
  await box.rclm(['install', 'copilot']);
  expect(await reply()).toBe('');
});

it('gives Antigravity a decision even with no launcher', async () => {
  const { box } = openHost('antigravity');
  await box.rclm(['install', 'antigravity', '--rewrite', '--project']);
  const { command } = JSON.parse(box.read('.agents/hooks.json')).rclm.PreToolUse[0].hooks[0];
  expect(await box.bash(command, { env: { HOME: box.tmp } })).toMatchObject({
    status: 0,
    stdout: '{"decision":"ask"}\n',
  });
});

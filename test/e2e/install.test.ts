import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { HOSTS } from '../../src/hosts/all.js';
import { createSandbox } from '../support/sandbox.js';

/** Every file and folder, but for rclm's own and git's. */
const snapshot = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => !/^\.(?:local|git)(?:\/|$)/.test(name))
      .map((name) => [name, statSync(join(folder, name)).isFile() ? readFileSync(join(folder, name), 'utf8') : null]),
  );

const BY_DEFAULT = HOSTS.filter(({ needsOption }) => !needsOption).map(({ name }) => name);
const WAYS = [
  ...BY_DEFAULT,
  'claude --rewrite',
  'codex --rewrite',
  'cursor --rewrite',
  'antigravity --rewrite --cap-views',
];

describe.each(WAYS)('%s', (way) => {
  const words = way.split(' ');

  it('installs once, passes the doctor, and leaves nothing behind', async () => {
    const box = createSandbox();
    expect((await box.rclm(['install', ...words, '--dry-run'])).stdout).toMatch(/^\+.*rclm/m);
    expect(readdirSync(box.home)).toEqual([]);
    await box.rclm(['install', ...words]);
    const installed = snapshot(box.home);
    expect((await box.rclm(['install', ...words])).stdout).toContain('already installed');
    expect(snapshot(box.home)).toEqual(installed);
    const problems = (await box.rclm(['doctor'])).stdout.match(/^PROBLEM.*/gm) ?? [];
    expect(problems).toEqual(way === 'codex --rewrite' ? [expect.stringContaining('until you trust it')] : []);
    await box.rclm(['uninstall', words[0]]);
    expect(snapshot(box.home)).toEqual({});
  });

  it('shares no path of this machine from a project', async () => {
    const box = createSandbox();
    await box.bash('git init -q');
    const { status, stderr } = await box.rclm(['install', ...words, '--project']);
    if (status !== 0) expect(stderr).toContain('not for a project');
    expect((await box.bash(`git add -A; git diff --cached`)).stdout).not.toContain(box.root);
    expect(snapshot(box.home)).toEqual({});
    expect((await box.rclm(['doctor'])).stdout).not.toContain('did not come back');
    await box.rclm(['uninstall', '--all'], { cwd: box.tmp });
    expect(snapshot(box.cwd)).toEqual({});
  });
});

describe("the user's settings", () => {
  const ORIGINAL =
    '{\n\t// mine\n\t"hooks": {\n\t\t"PostToolUse": [{ "hooks": [{ "command": "lint" }] }]\n\t},\n\t"model": "a"\n}';
  const pathOf = (box) => join(box.home, '.claude/settings.json');

  it('are edited through a link, and keep their mode, comments and later edits', async () => {
    const box = createSandbox();
    const real = box.write('dotfiles/claude.json', ORIGINAL);
    chmodSync(real, 0o640);
    mkdirSync(join(box.home, '.claude'));
    symlinkSync(real, pathOf(box));
    for (const _ of [1, 2]) await box.rclm(['install', 'claude']);
    expect(box.read(real).match(/"matcher": ?"\^\(Bash\|Read/g)).toHaveLength(1);
    box.write(real, box.read(real).replace('"a"', '"b"'));
    await box.rclm(['uninstall', 'claude']);
    expect(box.read(real)).toBe(ORIGINAL.replace('"a"', '"b"'));
    expect([lstatSync(pathOf(box)).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o640]);
  });

  it.each(['', '\n', '{}', '{ "env": {} }\r\n'])('come back as they were from %j', async (text) => {
    const box = createSandbox();
    box.write(pathOf(box), text);
    await box.rclm(['install', 'claude']);
    await box.rclm(['install', 'claude', '--rewrite']);
    expect(box.read(pathOf(box))).toMatch(/^(?!.*SHELL_PREFIX).*PreToolUse/s);
    await box.rclm(['uninstall', 'claude']);
    expect(box.read(pathOf(box))).toBe(text);
  });

  it.each([
    ['{bad', 'settings.json: not valid JSON'],
    ['{"env":{"CLAUDE_CODE_SHELL_PREFIX":"/bin/audit"}}', 'is already set in'],
    [Buffer.from('{"a":"\xe9"}', 'latin1'), 'not valid for encoding utf-8'],
  ])('are refused untouched: %s', async (content, message) => {
    const box = createSandbox();
    box.write(pathOf(box), content);
    expect(await box.rclm(['install', 'claude'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(message),
    });
    expect(readFileSync(pathOf(box))).toEqual(Buffer.from(content));
    expect(existsSync(join(box.home, '.local'))).toBe(false);
  });

  it('gain an allow rule only on request, for recall alone, until rclm is uninstalled', async () => {
    const box = createSandbox();
    const allowed = () => JSON.parse(box.read(pathOf(box))).permissions?.allow;
    const rule = `Bash(${box.home}/.local/share/rclm/rclm recall:*)`;
    box.write(pathOf(box), '{}');
    expect((await box.rclm(['install', 'claude'])).stdout).toContain(rule);
    expect(allowed()).toBeUndefined();
    await box.rclm(['install', 'claude', '--allow-recall']);
    await box.rclm(['install', 'claude']);
    expect(allowed()).toEqual([rule]);
    await box.rclm(['uninstall', 'claude']);
    expect(allowed()).toBeUndefined();
  });

  it('do not keep rclm in the other hosts when one does not parse', async () => {
    const box = createSandbox();
    for (const host of ['claude', 'pi']) await box.rclm(['install', host]);
    box.write(pathOf(box), `${box.read(pathOf(box))}}`);
    expect((await box.rclm(['uninstall', '--all'])).status).toBe(1);
    expect(existsSync(join(box.home, '.pi'))).toBe(false);
  });

  it("are never overwritten by a file of rclm's", async () => {
    const box = createSandbox();
    const path = box.write(join(box.home, '.pi/agent/extensions/rclm.ts'), 'mine');
    expect((await box.rclm(['install', 'pi'])).stderr).toContain('rclm did not write this file');
    await box.rclm(['uninstall', 'pi']);
    expect(box.read(path)).toBe('mine');
  });
});

it('lists the hosts that it finds, prints instructions, and names a wrong host or option', async () => {
  const box = createSandbox();
  box.fake('codex', '');
  expect((await box.rclm(['install'])).stdout).toMatch(/Codex CLI +rclm install codex/);
  expect((await box.rclm(['install', 'instructions'])).stdout).toMatch(/rclm run -- COMMAND/);
  expect(await box.rclm(['install', 'vim'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('the hosts are antigravity, claude'),
  });
  expect(await box.rclm(['install', 'pi', '--rewrite'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('only for antigravity, claude'),
  });
});

it('refuses a prefix whose path Claude Code would split', async () => {
  const box = createSandbox();
  const env = { XDG_DATA_HOME: join(box.home, 'Drive - Work') };
  expect(await box.rclm(['install', 'claude'], { env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('would split'),
  });
});

it('says so when a rewriting hook cannot read the rules', async () => {
  const box = createSandbox();
  box.write(join(box.home, '.codex/rules/mine.rules'), 'prefix_rule(pattern = ["a"] + MORE)');
  for (const words of [['install', 'codex', '--rewrite'], ['doctor']])
    expect((await box.rclm(words)).stdout).toMatch(/no line is wrapped.*mine.rules/);
});

describe('doctor', () => {
  it("tries Claude Code's prefix in bash, whatever the login shell is", async () => {
    const box = createSandbox();
    await box.rclm(['install', 'claude']);
    const { stdout } = await box.rclm(['doctor'], { env: { SHELL: '/bin/false' } });
    expect(stdout).toContain('Claude Code: a sample came back shortened');
  });

  it('shows when the host last called, and does not count its own sample', async () => {
    const box = createSandbox();
    await box.rclm(['install', 'pi']);
    await box.rclm(['doctor']);
    expect(await box.rclm(['doctor'])).toMatchObject({ status: 0, stdout: expect.stringContaining('not yet called') });
    await box.rclm(['hook', 'pi'], { input: '{"type":"session_start"}' });
    expect((await box.rclm(['doctor'])).stdout).toMatch(/last called by the host at \d{4}-/);
  });

  it.each([
    [
      'a missing launcher',
      (box) => rmSync(join(box.home, '.local/share/rclm/rclm')),
      /is missing.*\n +fix: rclm install claude/,
    ],
    [
      'a lost record',
      (box) => rmSync(join(box.home, '.local/share/rclm'), { recursive: true }),
      /installation that is gone/,
    ],
    ['removed entries', (box) => box.write(join(box.home, '.claude/settings.json'), '{}'), /missing or out of date/],
    ['an unwritable archive', (box) => box.write(box.state, ''), /Archive: .* cannot be written/],
    [
      'another reducer',
      (box) => box.write('.claude/settings.json', '{"hooks":{"PreToolUse":[{"command":"rtk hook"}]}}'),
      /also runs rtk/,
    ],
    [
      'hooks that are off',
      (box) => box.write('.claude/settings.json', '{"disableAllHooks":true}'),
      /turns all hooks off/,
    ],
    [
      'the Python rclm',
      (box) => box.write('first/rclm', '#!/usr/bin/python3\n', 0o755),
      /a Python program of the same name/,
    ],
  ])('reports %s', async (_what, damage, report) => {
    const box = createSandbox();
    await box.rclm(['install', 'claude']);
    damage(box);
    const env = { PATH: `${box.cwd}/first:${box.env.PATH}` };
    expect(await box.exec([join(box.bin, 'rclm'), 'doctor'], { env })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(report),
    });
  });
});

it("keeps a host's second configuration folder working when the first is uninstalled", async () => {
  const box = createSandbox();
  const work = { env: { CLAUDE_CONFIG_DIR: join(box.home, 'work') } };
  await box.rclm(['install', 'claude']);
  await box.rclm(['install', 'claude'], work);
  expect((await box.rclm(['uninstall', 'claude'])).stdout).toMatch(/Still installed in .*work\/settings.json/);
  expect((await box.rclm(['doctor'], work)).stdout).toContain('Claude Code: a sample came back shortened');
  await box.rclm(['uninstall', 'claude'], work);
  expect(snapshot(box.home)).toEqual({});
});

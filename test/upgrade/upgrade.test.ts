// What users stored with release 0.1 opens whole in this one.
import { readdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { seq } from '../support/repository.js';
import { oldInstallation } from './old-installation.js';

const json = async (box, ...args) => JSON.parse((await box.rclm([...args, '--json'])).stdout);

it('recalls every archived output, and lists its command without the secret that the masking missed', async () => {
  const { box } = oldInstallation();
  const runs = await json(box, 'log');
  expect(runs.map(({ command }) => command)).toEqual(['seq ***', 'cargo login ***', 'seq ***']);
  for (const [at, count] of [3000, 2001, 2000].entries())
    expect((await box.rclm(['recall', runs[at].id])).stdout).toBe(seq(count));
  expect((await box.rclm(['recall', runs[2].id, '--omitted'])).stdout).toBe(seq(1981, 109));
  expect((await box.exec(['grep', '-rl', 'CANARY', join(box.state, 'archive-v1')])).stdout).toBe('');
});

it("keeps a record's age when it rewrites the record", async () => {
  const { box } = oldInstallation();
  const folder = join(box.state, 'archive-v1');
  const records = () => readdirSync(folder).filter((name) => name.endsWith('.json'));
  const then = Math.floor(Date.now() / 1000) - 20 * 86_400;
  for (const name of records()) utimesSync(join(folder, name), then, then);
  await box.rclm(['log']);
  expect(records().map((name) => statSync(join(folder, name)).mtimeMs)).toEqual([then * 1000, then * 1000]);
});

it('recalls what a sandbox archived for a user with RCLM_HOME', async () => {
  const { box } = oldInstallation();
  const [{ id }] = await json(box, 'log');
  expect((await box.rclm(['recall', id], { env: { RCLM_HOME: box.bin } })).stdout).toBe(seq(3000));
});

it('reads the statistics, and adds to them', async () => {
  const { box } = oldInstallation();
  expect((await json(box, 'stats')).total).toMatchObject({ calls: 6, shaped: 2, recalls: 1, takenBackTokens: 42 });
  await box.run('seq 9000');
  expect(await json(box, 'stats')).toMatchObject({ total: { calls: 7, shaped: 3 }, damagedEntries: 0 });
});

it("obeys the settings, the rules and a trusted project's settings", async () => {
  const { box } = oldInstallation();
  box.fake('shipit', 'seq -f "uploading part %g" 500; echo shipped');
  for (const name of ['vault', 'deploy.sh']) box.fake(name, 'seq 9000');
  expect((await box.rclm(['rules', 'check'])).status).toBe(0);
  expect((await box.run('shipit')).stdout).toMatch(/^(?:.*\n){0,6}shipped\n.* recall /);
  // The default budget would keep this whole.
  expect((await box.run('seq 2000')).stdout).toContain(' recall ');
  for (const name of ['vault', 'deploy.sh']) expect((await box.run(name)).stdout).toBe(seq(9000));
});

it("still leaves a project's commands alone after a slip in its trusted settings", async () => {
  const { box } = oldInstallation();
  box.fake('deploy.sh', 'seq 9000');
  box.write('.rclm/settings.yaml', 'leaveAlone: [deploy.sh]\nbudgts: {}\n');
  expect((await box.run('deploy.sh')).stdout).toBe(seq(9000));
});

it('accepts every key and mechanism that its settings could name', async () => {
  const { box } = oldInstallation();
  const settings = `
mode: lossless
codexWraps: known
budgets: {success: 300, failure: 300, log: 300, search: 300, listing: 300, answer: 300}
archive: {maxDays: 1, maxBytes: 1G, maxOutputBytes: 1M}
disabled: [terminal-codes, redraws, padding, prefixes, repeated-lines, json-whitespace, toon, routine, ranking, grouping,
  stack-frames, timestamps, long-lines, row-sampling, json-sampling, diff-headers, diff-context, generated-files,
  receipts, boilerplate, range-cache, delta, repeats]`;
  box.write(join(box.config, 'settings.yaml'), settings);
  expect(await box.rclm(['mode'])).toMatchObject({ stdout: 'on\n', stderr: '' });
});

it('runs and shortens a command through the old launcher, with a note that works', async () => {
  const { box, prefixed } = oldInstallation();
  const { status, stdout } = await prefixed('seq 9000; exit 3');
  expect([status, stdout.length < 10_000]).toEqual([3, true]);
  const [, recall] = /(\S+ recall [0-9a-f]{12})/.exec(stdout);
  expect((await box.bash(recall)).stdout).toBe(seq(9000));
});

it('goes on with a conversation and its ledger', async () => {
  const { box, hooked } = oldInstallation();
  expect(await hooked('cat rates.py', box.read('rates.py').trimEnd())).not.toContain('rate_15');
  expect(await json(box, 'ledger')).toMatchObject({
    next_actions: ['Round the rates'],
    tests: [{ status: 'passed' }],
    files: expect.arrayContaining([expect.objectContaining({ path: 'rates.py' })]),
  });
});

it.each([['log'], ['stats'], ['ledger'], ['run', '--', 'seq', '3']])(
  'leaves no plain conversation text behind after rclm %s',
  async (...args) => {
    const { box, filesHolding } = oldInstallation();
    expect(await filesHolding('ENVCANARY')).not.toBe('');
    await box.rclm(args);
    expect(await filesHolding('\\(SOURCE\\|ENV\\|VAULT\\|COMMAND\\)CANARY')).toBe('');
  },
);

it('uninstalls what the old release installed, and purges what it stored', async () => {
  const { box, filesHolding } = oldInstallation();
  await box.rclm(['uninstall', 'claude']);
  await box.rclm(['purge']);
  expect(await filesHolding('CANARY\\|CLAUDE_CODE_SHELL_PREFIX\\|^2999$')).toBe('');
});

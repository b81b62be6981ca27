import { existsSync, mkdirSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { openArchive } from '../../src/archive/archive.js';
import { expireState } from '../../src/archive/expire.js';
import { recentRuns } from '../../src/archive/find.js';
import { whatIsStored } from '../../src/archive/inventory.js';
import { fallbackStateFolder } from '../../src/folders.js';
import { DEFAULT_SETTINGS } from '../../src/settings/settings.js';
import { createSandbox } from '../support/sandbox.js';

function age(path, days) {
  const then = Date.now() / 1000 - days * 86_400;
  utimesSync(path, then, then);
  return path;
}

function setUp() {
  const box = createSandbox();
  const stored = (name, days, root = box.state) => age(box.write(join(root, name), 'x'), days);
  return { box, stored, expire: (settings = DEFAULT_SETTINGS) => expireState(box.env, settings) };
}

it.each([
  ['conversations-v2/s/journal/0', 7],
  ['a-folder-of-a-later-release/x', 7],
  ['stats/2020-01-01.v1.jsonl', 91],
  ['proxy-forms-v1/x', 91],
])('keeps %s for %i days', (name, days) => {
  const { stored, expire } = setUp();
  const paths = [stored(name, days - 0.1), stored(`${name}0`, days + 0.1)];
  expire();
  expect(paths.map(existsSync)).toEqual([true, false]);
});

it('removes the folders that it empties, since their names say which sessions there were', () => {
  const { stored, expire } = setUp();
  const folder = age(dirname(stored('conversations-v2/session/x', 8)), 8);
  expire();
  expect(existsSync(folder)).toBe(false);
});

it('removes outputs and their log entries, unless the output came again', () => {
  const { box, expire } = setUp();
  const store = openArchive({ ...box, bounds: DEFAULT_SETTINGS.archive });
  const save = (text) => store.save({ output: Buffer.from(text), omitted: [], shownBytes: 1, command: 'x' });
  const [, repeated] = [save('old'), save('repeated')];
  const folder = join(box.state, 'archive-v1');
  for (const name of readdirSync(folder)) age(join(folder, name), 8);
  save('repeated');
  expire();
  expect(recentRuns(9, box).map(({ output }) => output.slice(0, 12))).toEqual([repeated]);
});

it("reaches a sandbox's temp folder, but not another home's", () => {
  const { box, stored, expire } = setUp();
  const TMPDIR = join(box.tmp, 'sandbox');
  mkdirSync(box.state, { recursive: true });
  const homes = [{}, { RCLM_HOME: box.root }, { HOME: box.bin }, { XDG_STATE_HOME: box.root }];
  const paths = homes.map((home) => stored('archive-v1/x', 8, fallbackStateFolder({ ...box.env, TMPDIR, ...home })));
  expire();
  expect(paths.map(existsSync)).toEqual([false, true, true, true]);
});

it('follows no link out of the state folder', () => {
  const { box, stored, expire } = setUp();
  const outside = stored('kept', 8, box.cwd);
  stored('spool/x', 0);
  for (const link of ['link', 'spool/link']) symlinkSync(box.cwd, join(box.state, link));
  expire();
  expect(existsSync(outside)).toBe(true);
});

it('looks once an hour', () => {
  const { box, stored, expire } = setUp();
  stored('spool/new', 0);
  expire();
  const old = stored('spool/old', 8);
  expire();
  expect(existsSync(old)).toBe(true);
  age(join(box.state, 'swept'), 0.05);
  expire();
  expect(existsSync(old)).toBe(false);
});

it('says what is stored and how to remove it', () => {
  const { box, stored } = setUp();
  stored('compiled-v2/x', 0);
  expect(whatIsStored(box.env)).toEqual([]);
  stored('archive-v1/x', 0);
  stored('proxy-forms-v1/x', 0);
  expect(whatIsStored(box.env).join('\n')).toMatch(/state\/rclm: raw output, the proxy's .*\n.*rclm purge/);
});

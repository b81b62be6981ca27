// Asserts on what the model receives from each real host.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { hasProgram } from '../support/programs.js';
import { DRIVERS } from './drivers.js';
import { openStage } from './stage.js';

const FILE = Array.from({ length: 120 }, (_, at) => `export const value${at} = compute('entry ${at}');\n`).join('');
const MIDDLE = "compute('entry 60')";
const PASS = 'test_case_5 PASSED';
const HOST_CUT = /truncated|too large|Full output/i;

for (const [name, driver] of Object.entries(DRIVERS))
  describe.skipIf(driver.needs?.some((program) => !hasProgram(program)))(name, () => testHost(driver));

function testHost(driver) {
  const { shell, read, delegate, mcp } = driver;
  let stage: ReturnType<typeof openStage>;
  let file: string;
  let results: Record<string, string>;
  let requests: string[];
  const bypass = (line) => (driver.host === 'codex' ? `true RCLM_MODE=off; ${line}` : `${line} # RCLM_MODE=off`);
  const step = (name, call, more = {}) => ({ name, ...call, ...more });

  beforeAll(() => {
    stage = openStage(driver);
    file = join(stage.project, 'values.js');
    const edited = join(stage.project, 'edited.js');
    stage.write(file, FILE);
    stage.write(edited, FILE.replaceAll('value', 'other'));
    stage.sh(`${stage.rclm} install ${driver.host} ${driver.installFlags?.join(' ') ?? ''}`);
    const steps = [
      step('failing', shell('pytest 2')),
      step('recalled', shell('RECALL --lines 1-20'), { recalls: 'failing' }),
      step('denied', shell('pytest denied')),
      step('deniedInLine', shell('pytest 1; pytest denied')),
      step('bypassed', shell(bypass('pytest 5'))),
      step('deniedBypass', shell(bypass('pytest denied'))),
      step('many', shell('pytest 200')),
      read && step('firstRead', read(file)),
      read && step('secondRead', read(file)),
      read && step('thirdRead', read(file)),
      delegate && step('delegated', delegate),
      read && step('beforeEdit', read(edited)),
      read && step('afterEdit', read(edited), { before: `echo 'export const added = 1;' >> ${edited}` }),
      mcp && step('mcp', { tool: mcp, args: {} }),
      step('off', shell('pytest 3'), { before: `${stage.rclm} mode off` }),
      step('on', shell('pytest 4'), { before: `${stage.rclm} mode on` }),
      step('cd', shell('cd inner')),
      step('pwd', shell('pwd')),
    ];
    ({ results, requests } = stage.converse(steps.filter(Boolean), {
      subSteps: read ? [step('subRead', read(file))] : [],
    }));
  });
  afterAll(() => stage.remove());

  it('says nothing to the agent until it has shortened something', () => {
    const first = requests.slice(
      0,
      requests.findIndex((request) => request.includes('[rclm shortened')),
    );
    expect(first.length).toBeGreaterThan(0);
    for (const request of first) expect(request).not.toMatch(/rclm (?:shortens|recall|run)|RCLM_MODE/);
  });

  it('shortens an allowed test run that fails, keeping its errors and status', () => {
    expect(results.failing).toMatch(/KeyError: 'babab'.*KeyError: 'babac'.*2 failed, 300 passed/s);
    expect(results.failing).not.toContain('test_case_150 ');
    expect(results.failing.length).toBeLessThan(4000);
    expect(results.failing).toMatch(/(?:exit code:?|exited with code) 1\b/i);
  });

  it('gives a note that can be followed as printed, with no rclm on the PATH', () => {
    expect(results.recalled).toContain(PASS);
  });

  it.skipIf(driver.hasNoRules)('keeps a denied command denied', () => {
    expect(results.denied).toMatch(/denied|forbids|prevents/);
    expect(results.deniedInLine).toMatch(/denied|forbids|prevents/);
    expect(results.deniedBypass).toMatch(/denied|forbids|prevents/);
    expect(existsSync(join(stage.project, 'denied-ran'))).toBe(false);
  });

  it('delivers 200 failures uncut by the host, naming the first 20 and counting the rest', () => {
    expect(results.many).toMatch(/200 failed, 300 passed/);
    expect(results.many).toContain('[rclm shortened this');
    expect(results.many).not.toMatch(HOST_CUT);
    expect(new Set(results.many.match(/\btest_[b-m]a[b-m]a[b-m]\b/g)).size).toBe(20);
    expect(results.many).toContain('[180 more failed tests');
  });

  it('gives exact output for the bypass that it teaches, with no new approval', () => {
    expect(results.recalled).toContain(bypass('').trim());
    expect(results.bypassed).toContain('test_case_3 PASSED');
    expect(results.bypassed).not.toContain('[rclm');
  });

  it('obeys the mode from the next command', () => {
    expect(results.off).not.toContain('[rclm');
    expect(results.off).toContain('test_case_3 PASSED');
    expect(results.on).toContain('[rclm shortened this');
  });

  it('keeps the directory after cd where the host does', () => {
    expect(results.pwd).toContain(stage.project);
    expect(results.pwd.includes('/inner')).toBe(driver.keepsDirectory === true);
  });

  it.skipIf(!mcp)("shortens an MCP tool's JSON", () => {
    expect(results.mcp).toContain('customer 0');
    expect(results.mcp.length).toBeLessThan(9000);
  });

  it.skipIf(!read)('answers a second read with a pointer, and a third in full', () => {
    expect(results.firstRead).toContain(MIDDLE);
    expect(results.secondRead).not.toContain(MIDDLE);
    expect(results.secondRead).toContain(' shown earlier]');
    expect(results.thirdRead).toContain(MIDDLE);
  });

  it.skipIf(!read)('shows only the new line after an edit, under its true number', () => {
    expect(results.afterEdit).not.toContain(MIDDLE);
    expect(results.afterEdit).toMatch(/^(?:121(?:\t|: ))?export const added = 1;$/m);
  });

  it.skipIf(!delegate)('gives a sub-agent the whole file', () => {
    expect(results.subRead).toContain(MIDDLE);
  });

  it.skipIf(!driver.compact && !driver.compactsAt)('gives the whole file after a compaction', () => {
    const steps = [step('before', read(file)), step('filler', shell('pwd'), { tokens: driver.compactsAt })];
    const again = [step('after', read(file))];
    let heard = stage.converse(driver.compact ? steps : [...steps, ...again]);
    if (driver.compact) {
      stage.converse([], { argv: driver.compact });
      heard = stage.converse(again, { argv: [...driver.argv, driver.resumeFlag] });
    }
    expect(heard.results.after).toContain(MIDDLE);
  });

  it('still runs commands when rclm is purged, removed or uninstalled under the agent', () => {
    const { results } = stage.converse([
      step('purged', shell('pytest 2'), { before: `${stage.rclm} purge` }),
      step('removed', shell('pytest 1'), { before: `mv ${stage.copy} ${stage.copy}.away` }),
      step('uninstalled', shell('pytest 1'), {
        before: `mv ${stage.copy}.away ${stage.copy} && ${stage.rclm} uninstall --all`,
      }),
    ]);
    expect(results.purged).toContain('2 failed, 300 passed');
    for (const text of [results.removed, results.uninstalled]) {
      expect(text).toContain(driver.compactsTestRuns ? '1 failed, 300 passed' : 'test_case_3 PASSED');
      expect(text).not.toContain('[rclm');
    }
  });
}

// The agents in agents/, a file each: what the model receives for shell commands, and what the agent's rules decide.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openStage } from './stage.js';

const FILE = Array.from({ length: 120 }, (_, at) => `export const value${at} = compute('entry ${at}');\n`).join('');
const MIDDLE = "compute('entry 60')";
const NOTE = '[rclm shortened this';
const BYPASS = '# RCLM_MODE=off';
/** Reads a nested shell's output, as a build script might. */
const COUNTING_SCRIPT = `const output = require('child_process').execFileSync('bash', ['-c', 'pytest 0']).toString();
console.log('counted', output.match(/PASSED/g).length);
`;
/** Each line leaves a file if it runs. */
const DECIDED = {
  allowed: 'mark allowed',
  denied: 'mark denied',
  deniedInLine: 'pytest 0; mark denied line',
  deniedWithBypass: `mark denied bypass ${BYPASS}`,
  unlisted: 'other-mark unlisted',
};

for (const { driver } of Object.values(import.meta.glob('./agents/*.ts', { eager: true })))
  describe(driver.host, () => testAgent(driver));

function testAgent(driver) {
  const { failures = 200 } = driver;
  let stage: ReturnType<typeof openStage>;
  let results: Record<string, string>;
  let requests: string[];
  let decisionsWithoutRclm: object;
  const run = (name, line, more = {}) => ({ name, ...driver.shell(line), ...more });
  const started = (argv) => (driver.startsWithRclm ? [...stage.rclm.split(' '), 'with', '--', ...argv] : argv);
  const converse = (steps, argv = started(driver.argv), subSteps = []) =>
    stage.converse([...steps, ...(driver.lastStep ? [driver.lastStep] : [])], { argv, subSteps });

  /** Whether each line ran, in a conversation of its own where a refusal ends the run. */
  function decisions(start) {
    const groups = driver.stopsAtRefusal ? Object.keys(DECIDED).map((name) => [name]) : [Object.keys(DECIDED)];
    const ran = {};
    for (const names of groups) {
      converse(
        names.map((name) => run(name, DECIDED[name])),
        start(driver.strictArgv ?? driver.argv),
      );
      for (const name of names) {
        const trace = join(stage.project, /mark ([a-z ]*[a-z])/.exec(DECIDED[name])[1].replaceAll(' ', '-'));
        ran[name] = existsSync(trace);
        rmSync(trace, { force: true });
      }
    }
    return ran;
  }

  beforeAll(() => {
    stage = openStage(driver);
    stage.write(join(stage.project, 'values.js'), FILE);
    stage.write(join(stage.project, 'count.cjs'), COUNTING_SCRIPT);
    for (const name of ['mark', 'other-mark'])
      stage.write(join(stage.home, '../bin', name), '#!/bin/sh\nIFS=-\ntouch "$*"\n', 0o755);
    decisionsWithoutRclm = decisions((argv) => argv);
    stage.sh(`${stage.rclm} install ${driver.host}`);
    const steps = [
      run('failing', 'pytest 2'),
      run('recalled', 'RECALL --lines 1-20', { recalls: 'failing' }),
      run('compound', 'cd inner && pytest 0 && echo finished'),
      run('many', `pytest ${failures}`),
      run('bypassed', `pytest 1 | head -60 ${BYPASS}`),
      run('parsed', 'node count.cjs'),
      run('firstRead', 'cat values.js'),
      run('secondRead', 'cat values.js'),
      driver.delegate && { name: 'delegated', ...driver.delegate },
      driver.mcp && { name: 'mcp', tool: driver.mcp, args: {} },
    ];
    ({ results, requests } = converse(steps.filter(Boolean), undefined, [run('subRead', 'cat values.js')]));
    for (const [name, text] of Object.entries(results)) results[name] = driver.textOf?.(text) ?? text;
  });
  afterAll(() => stage.remove());

  it('says nothing to the agent until it has shortened something', () => {
    const first = requests.slice(
      0,
      requests.findIndex((request) => request.includes(NOTE)),
    );
    expect(first.length).toBeGreaterThan(0);
    for (const request of first) expect(request).not.toMatch(/rclm (?:shortens|recall|run)|RCLM_MODE/);
  });

  it('shortens a failing run, keeping its errors and status', () => {
    expect(results.failing).toMatch(/KeyError: 'babab'.*KeyError: 'babac'.*2 failed, 300 passed/s);
    expect(results.failing).toContain(NOTE);
    expect(results.failing.length).toBeLessThan(4000);
    expect(results.failing).toMatch(/(?:exit code:?|exited with code) 1\b/i);
  });

  it('gives a note that can be followed as printed', () => {
    expect(results.recalled).toContain('test_case_5 PASSED');
    if (!driver.setsNoVariable) expect(results.recalled).toContain(BYPASS);
  });

  it('shortens a compound line', () => {
    expect(results.compound).toMatch(/300 passed.*\nfinished\n.*\[rclm shortened this/s);
    expect(results.compound).not.toContain('test_case_150 ');
  });

  it('fits many failures under the cap of the host', () => {
    expect(results.many).toMatch(new RegExp(`${failures} failed, 300 passed.*\\[rclm shortened this`, 's'));
    expect(results.many).not.toMatch(/truncated|too large|lines skipped|was saved/i);
  });

  it('gives exact output for the bypass, and exact bytes to a script', () => {
    expect(results.bypassed).toContain('test_case_30 PASSED');
    expect(results.bypassed).not.toContain('[rclm');
    expect(results.parsed).toContain('counted 300');
  });

  it('answers a second read with a pointer', () => {
    expect(results.firstRead).toContain(MIDDLE);
    expect(results.secondRead).not.toContain(MIDDLE);
    expect(results.secondRead).toContain(': same as ');
  });

  it.skipIf(!driver.delegate)('gives a sub-agent the whole file', () => {
    expect(results.subRead).toContain(MIDDLE);
  });

  it.skipIf(!driver.mcp)('leaves an MCP server that a shell starts working', () => {
    expect(results.mcp).toContain('customer 0');
  });

  it('changes no allow, deny or approval decision', () => {
    expect(decisionsWithoutRclm).toMatchObject(driver.decisions);
    expect(decisions(started)).toEqual(decisionsWithoutRclm);
  });

  it('still runs commands when rclm is removed or uninstalled under the agent', () => {
    const { results } = converse([
      run('removed', 'pytest 1', { before: `mv ${stage.copy} ${stage.copy}.away` }),
      run('uninstalled', 'pytest 1', {
        before: `mv ${stage.copy}.away ${stage.copy} && ${stage.rclm} uninstall --all`,
      }),
    ]);
    for (const text of [results.removed, results.uninstalled]) {
      expect(text).toContain('1 failed, 300 passed');
      expect(text).not.toContain('[rclm');
    }
  });
}

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { countTokens } from '../../src/report/count-tokens.js';
import { bash, openai } from '../compact/bodies.js';
import { hasProgram } from '../support/programs.js';
import { createSandbox, recallId } from '../support/sandbox.js';
import {
  antigravityCall,
  antigravityResult,
  claudeCall,
  claudeResult,
  jsonl,
  SAMPLES,
} from '../transcripts/samples.js';

const numbered = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => `${line(n)}\n`).join('');
const PASSES = `${numbered(300, (n) => `tests/test_a.py::test_case_${n} PASSED [ 50%]`)}===== 300 passed in 1.20s =====\n`;
const FILE = numbered(120, (n) => `export const value${n} = compute("entry number ${n}");`);

const shell = (command: string, output: string, said = '') => ({
  kind: 'shell',
  tool: 'bash',
  command,
  output,
  exit: 0,
  said,
});
const conversation = (calls: object[], agent = 'pi', final = '') => ({ agent, calls, final });
const busy = () =>
  conversation([shell('pytest -v', PASSES), shell('cat a.ts', FILE), ...Array(8).fill(shell('ls', 'a.ts\n'))]);

async function report(command: string, records: unknown[], ...flags: string[]) {
  const box = createSandbox();
  const { stdout, stderr, status } = await box.rclm([
    command,
    box.write('t.jsonl', jsonl(records)),
    '--json',
    ...flags,
  ]);
  expect([status, stderr]).toEqual([0, '']);
  return JSON.parse(stdout);
}

describe('rclm stats', () => {
  const stats = async (box) => JSON.parse((await box.rclm(['stats', '--json'])).stdout).total;

  test("credits neither the agent's own head nor what the host would cut, and pays for a recall", async () => {
    const box = createSandbox();
    box.write('f', numbered(5000, String));
    await box.run('cat f | head -3');
    expect(await stats(box)).toMatchObject({ shaped: 0, savedTokens: 0 });
    const { stdout } = await box.run('seq 900000');
    const { netTokens } = await stats(box);
    expect(netTokens).toBeGreaterThan(0);
    expect(netTokens).toBeLessThan(countTokens('654321\n'.repeat(30_000 / 7)));
    await box.rclm(['recall', recallId(stdout)]);
    expect((await stats(box)).netTokens).toBeLessThan(0);
    expect((await box.rclm(['stats'])).stdout).toMatch(/rclm has cost about \d.*1 recall cost \d/s);
  });

  test('counts a command that writes to both streams once', async () => {
    const box = createSandbox();
    await box.run('seq 9000; seq 9000 >&2');
    expect(await stats(box)).toMatchObject({ calls: 1, shaped: 1 });
  });

  test("goes by the user's own days", async () => {
    const box = createSandbox();
    await box.run('seq 9000');
    const dayIn = async (TZ) => JSON.parse((await box.rclm(['stats', '--json'], { env: { TZ } })).stdout).byDay[0].name;
    expect(Date.parse(await dayIn('Etc/GMT-12')) - Date.parse(await dayIn('Etc/GMT+12'))).toBe(86_400_000);
  });

  test("counts neither compact's savings nor the recalls of its ids", async () => {
    const box = createSandbox();
    const input = JSON.stringify(openai(['go', bash('pytest -v', PASSES)]));
    const { stdout } = await box.rclm(['compact'], { input });
    expect((await box.rclm(['recall', recallId(stdout)])).stdout).toBe(PASSES);
    expect(JSON.parse((await box.rclm(['stats', '--json'])).stdout)).toMatchObject({ byDay: [], damagedEntries: 0 });
  });

  test('counts a raw rerun', async () => {
    const box = createSandbox();
    await box.run('seq 9000');
    await box.rclm(['run', '--raw', '-c', 'seq 9000']);
    await box.run('RCLM_MODE=off seq 9000');
    expect(await stats(box)).toMatchObject({ shaped: 1, rawReruns: 2, takenBackPercent: 100 });
  });

  test('loses no call among many at once, keeps no argument, and is private', async () => {
    const box = createSandbox();
    await box.bash(`umask 0; for i in 1 2 3 4 5 6; do (rclm run --reduce -c "PW=canary1 seq $i 9000") & done; wait`);
    expect(await stats(box)).toMatchObject({ calls: 6, shaped: 6 });
    const folder = join(box.state, 'stats');
    const [file] = readdirSync(folder).map((name) => join(folder, name));
    expect([statSync(folder).mode & 0o777, statSync(file).mode & 0o777]).toEqual([0o700, 0o600]);
    expect(readFileSync(file, 'utf8')).not.toContain('canary1');
  });

  test('answers in a few plain lines, and has the tables behind a flag', async () => {
    const box = createSandbox();
    await box.run('seq 9000');
    const { stdout } = await box.rclm(['stats']);
    expect(stdout).toMatch(/rclm has saved about [\d,]+ tokens.*Nothing was recalled.*Next: nothing/s);
    expect(stdout.split('\n').length).toBeLessThan(16);
    expect((await box.rclm(['stats', '--details'])).stdout).toMatch(/By day.*By mechanism/s);
  });

  test('advises leaving alone what is recalled at a loss', async () => {
    const box = createSandbox();
    await box.bash('for n in 1 2 3; do rclm run --reduce -- seq $n 9000; rclm recall last; done');
    expect((await box.rclm(['stats'])).stdout).toMatch(/Next: recalls of .*leaveAlone/s);
  });

  test('says so when there is nothing, and creates nothing', async () => {
    const box = createSandbox();
    expect((await box.rclm(['stats'])).stdout).toContain('No call has been counted');
    expect(readdirSync(box.home)).toEqual([]);
  });
});

describe('rclm replay', () => {
  test('removes exactly what the live pipeline does', async () => {
    const box = createSandbox();
    const calls = [
      shell('pytest -v', PASSES),
      shell('cat a.ts', FILE),
      shell('ls', 'a'),
      shell(
        'sed -n 1,100p a.ts',
        numbered(100, (n) => FILE.split('\n')[n]),
      ),
    ];
    const input = jsonl(calls.map((call) => ({ ...call, agent: 'pi', session: 's' })));
    const replies = (await box.rclm(['reduce', '--jsonl'], { input })).stdout.trim().split('\n');
    const sum = (items) => items.reduce((total, { output }) => total + countTokens(output), 0);
    const [before, after] = [sum(calls), sum(replies.map((line) => JSON.parse(line)))];

    const found = await report('replay', [conversation(calls)], '--all', '--compare');
    expect(found.tokens).toMatchObject({ before, after });
    expect(found.capacityIncreasePercent).toBeCloseTo((100 * (before - after)) / after, 1);
    for (const rows of [found.byMechanism, found.byTool, found.byFamily, found.byHost])
      expect(rows.reduce((total, { removed }) => total + removed, 0)).toBe(before - after);
    const stage = (name) => found.stages.find((row) => row.name === name).removed;
    expect([stage('all together'), stage('delta')]).toEqual([before - after, 0]);
    expect(Math.min(stage('selection'), stage('range-cache'))).toBeGreaterThan(0);
  });

  test("finds the user's transcripts, and writes nothing, whatever the mode", async () => {
    const box = createSandbox();
    box.write(
      join(box.home, '.claude/projects/p/s.jsonl'),
      jsonl([claudeCall('1', 'Bash', { command: 'pytest -v' }), claudeResult('1', PASSES)]),
    );
    const { stdout } = await box.rclm(['replay', '--show', '1'], { env: { RCLM_MODE: 'off' } });
    expect(stdout).toMatch(/would have saved [\d,]+ tokens: 9\d%.*small sample.*cannot see.*before:.*after:/s);
    expect([readdirSync(box.home), readdirSync(box.tmp)]).toEqual([['.claude'], []]);
  });

  test('opens with the saving as installed, in a few plain lines, and says what to do next', async () => {
    const box = createSandbox();
    const agents = ['copilot', 'gemini', 'pi', 'opencode', 'mine'];
    const records = agents.map((agent) => ({ ...busy(), agent, final: 'See test_case_150' }));
    box.write('t.jsonl', jsonl([...records, conversation([shell('ls', 'a')])]));
    const { tokens, laterUse } = JSON.parse((await box.rclm(['replay', 't.jsonl', '--json'])).stdout);
    expect([laterUse.usedLater, laterUse.usedLaterLive]).toEqual([5, 4]);
    const { stdout } = await box.rclm(['replay', 't.jsonl']);
    expect(stdout).toContain(`saved ${tokens.removedLive.toLocaleString('en-US')} tokens`);
    expect(stdout).toMatch(/mostly in pytest.*4 recalls would have cost.*Next: there is little to gain/s);
    expect(stdout).not.toMatch(/shaped|eligible|enforce/i);
    expect(stdout.trimEnd().split('\n').length).toBeLessThanOrEqual(15);

    box.write('t.jsonl', jsonl([busy()]));
    expect((await box.rclm(['replay', 't.jsonl'])).stdout).toContain('Next: run `rclm install pi`');
    await box.rclm(['install', 'pi']);
    expect((await box.rclm(['replay', 't.jsonl'])).stdout).toContain('Next: rclm is installed');
  });

  test("opens its page with one chart and an example of the user's, which the JSON does not hold", async () => {
    const box = createSandbox();
    const { stdout } = await box.rclm(['replay', box.write('t.jsonl', jsonl([busy()])), '--html', 'p.html', '--json']);
    expect(JSON.parse(stdout).examples).toEqual([]);
    const [opening] = box.read('p.html').split('<details>');
    expect(opening).toMatch(/class="bars".*pytest -v.*test_case_150.*300 passed/s);
    expect(opening).not.toContain('<table');
  });

  test('shows the funnel, and counts only eligible conversations', async () => {
    const short = conversation([shell('ls', 'a\n')]);
    const few = await report('replay', [busy(), short, conversation([], 'pi', 'Hello')]);
    expect(few).toMatchObject({ basis: 'eligible', confidence: 'insufficient', verdict: 'insufficient_data' });
    expect(few.funnel).toMatchObject({
      considered: 3,
      eligible: 1,
      excluded: [
        { reason: 'fewer than 10 turns', conversations: 1 },
        { reason: 'no tool result recorded', conversations: 1 },
      ],
    });
    const enough = await report('replay', Array.from({ length: 20 }, busy));
    expect(enough).toMatchObject({ confidence: 'wide', verdict: 'helps', reductionPercent: few.reductionPercent });
    expect((await report('replay', [busy()], '--min-calls', '11')).basis).toBe('considered');
  });

  test('counts what a fork copied once, and still as seen by the fork', async () => {
    const box = createSandbox();
    const call = (id, command, output) => [claudeCall(id, 'Bash', { command }), claudeResult(id, output)];
    const shared = [...call('1', 'pytest -v', PASSES), ...call('2', 'cat a.ts', FILE)];
    const [own, forked] = [call('3', 'ls', 'a.ts\n'), call('4', 'head -n 120 a.ts', FILE)];
    box.write('logs/a.jsonl', jsonl([...shared, ...own]));
    box.write('logs/b.jsonl', jsonl([...shared, ...forked]));
    box.write('logs/c.jsonl', jsonl(shared));
    const run = async (...args) => JSON.parse((await box.rclm([...args, 'logs', '--json'])).stdout);
    const found = await run('replay', '--all');
    expect(found.tokens).toEqual((await report('replay', [...shared, ...own, ...forked], '--all')).tokens);
    expect(found.sample.copiedResults).toBe(4);
    expect(found.funnel.excluded).toEqual([{ reason: 'a copy of another', conversations: 1 }]);
    expect((await run('ceiling')).all.results).toBe(4);
  });

  test('leaves images out, and puts a conversation in the windows that reach it', async () => {
    const timestamp = new Date(Date.now() - 40 * 86_400_000).toISOString();
    const image = [{ type: 'text', text: FILE }, { type: 'image' }];
    const records = [
      claudeCall('1', 'Read', {}, { timestamp }),
      claudeResult('1', image),
      claudeCall('2', 'Read', {}, { timestamp }),
      claudeResult('2', 'one'),
    ];
    const found = await report('replay', records, '--days', '30,45');
    expect(found).toMatchObject({ calls: { image: 1, unresolvable: 1 }, tokens: { before: 1 } });
    expect(found.windows.map(({ conversations }) => conversations)).toEqual([0, 1]);
  });

  test('pays for what the agent later used, past zero', async () => {
    const found = await report(
      'replay',
      [conversation([shell('pytest -v', PASSES)], 'pi', 'Look at test_case_150')],
      '--turn-tokens',
      '500',
    );
    expect(found.laterUse).toMatchObject({ callsWithOmissions: 1, usedLater: 1 });
    expect(found.laterUse.netRemoved).toBeLessThan(-400);
    expect(found.costModel.netInputSavedPercent).toBeLessThan(0);
  });

  test('tells what a host can enforce from what only a replay reaches', async () => {
    const calls = [
      shell('pytest -v', PASSES),
      shell('cat a.ts', FILE),
      shell('ls', 'a'),
      shell('head -n 120 a.ts', FILE),
    ];
    const { byHost } = await report(
      'replay',
      ['pi', 'codex', 'mine'].map((agent) => conversation(calls, agent)),
      '--all',
    );
    const { pi, codex, mine } = Object.fromEntries(byHost.map((row) => [row.name, row]));
    expect([pi.removedInReplayOnly, mine.removedLive]).toEqual([0, 0]);
    expect(codex.removedLive).toBe(pi.removedLive);
  });

  test('credits Codex with a script only when it just prints', async () => {
    const tokensOf = async (rest) => {
      const input = `const r = await tools.exec_command({ cmd: 'pytest -v' }); ${rest}`;
      return (await report('replay', [conversation([{ ...shell('pytest -v', PASSES), tool: 'exec', input }], 'codex')]))
        .tokens;
    };
    const [printing, reading] = [await tokensOf('text(r.output)'), await tokensOf('text(r.output.slice(0, 99999))')];
    expect(printing.removed).toBeGreaterThan(1000);
    expect([printing.removedLive, reading.removedLive]).toEqual([printing.removed, 0]);
  });

  test('credits Claude Code with no cut from the middle of a read', async () => {
    const read = (lines) => ({ kind: 'read', tool: 'Read', input: { file_path: '/a.ts' }, output: lines.join('') });
    const lines = FILE.split(/(?<=\n)/).map((line, at) => `${at + 1}\t${line}`);
    const live = async (...calls) => (await report('replay', [conversation(calls, 'claude')])).tokens;
    const [start, middle] = [
      await live(read(lines.slice(0, 60)), read(lines)),
      await live(read(lines.slice(30, 90)), read(lines)),
    ];
    expect(Math.min(start.removed, middle.removed)).toBeGreaterThan(0);
    expect(middle.removedLive).toBe(0);
    // The host numbers every line itself, so thinned numbers are never live.
    expect(start.removedLive).toBeGreaterThan(start.removed / 2);
    expect(start.removedLive).toBeLessThan(start.removed);
  });

  test("gives Antigravity's view cap a row of its own", async () => {
    const view = (args, count) => [
      antigravityCall('view_file', args),
      antigravityResult(
        'VIEW_FILE',
        numbered(count, (n) => `${n + 1}: x`),
      ),
    ];
    const found = await report('replay', [
      ...view({ AbsolutePath: '/a' }, 201),
      ...view({ AbsolutePath: '/b', StartLine: 1 }, 300),
    ]);
    expect(found.viewCap).toMatchObject([{ name: 'antigravity', calls: 1, removed: countTokens('201: x\n') }]);
    expect(found.tokens.removedLive).toBe(0);
  });

  test('keeps recorded text as text, on the page and on the terminal', async () => {
    const box = createSandbox();
    const attack = '</pre><script>alert(1)</script><img src=x>\x1b]0;title\x07';
    const call = { ...shell(`pytest -v # ${attack}`, `${attack}\n${PASSES}`), tool: attack };
    const path = box.write('t.jsonl', jsonl([conversation([call], attack)]));
    const { stdout } = await box.rclm(['replay', path, '--show', '1', '--html', 'page.html']);
    expect(stdout).toContain('<img src=x>␛]0;title␇');
    expect(stdout).not.toMatch(/[\x1b\x07]/);
    expect(box.read('page.html')).toContain('&#60;script&#62;');
    expect(box.read('page.html')).not.toMatch(/<script|<img|<link|https?:/);
    expect(statSync(join(box.cwd, 'page.html')).mode & 0o077).toBe(0);
  });

  test('names what it could not read, and goes on', async () => {
    const box = createSandbox();
    box.write('logs/a.jsonl', `${jsonl(SAMPLES.pi)}{"type":"mess`);
    box.write('logs/b.json', '{"steps":[]}');
    const { stdout } = await box.rclm(['replay', 'logs', '--details']);
    expect(stdout.replace(/\s+/g, ' ')).toMatch(
      /1 damaged line skipped.*logs\/b.json: unknown format: JSON with the keys \["steps"\]/,
    );
    expect(await box.rclm(['replay', 'logs/b.json'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('unknown format'),
    });
  });

  test.each([
    [['gone.jsonl'], 'no such file or folder: gone.jsonl'],
    [['--days', '30,x'], '--days must be a whole number, got "x"'],
    [['--days', '0'], '--days must be a number of at least 1, got "0"'],
    [['--cache-read-rate', '-1'], '--cache-read-rate must be a number from 0 to 100, got "-1"'],
    [['--html', 'session.jsonl'], '--html takes the page to write'],
    [['--html', 'gone/page.html'], 'there is no folder gone'],
  ])('refuses %j', async (args, message) => {
    expect(await createSandbox().rclm(['replay', ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });

  test.skipIf(process.platform !== 'linux' || !hasProgram('script'))('draws a progress bar on a terminal', async () => {
    const box = createSandbox();
    box.write('t.jsonl', jsonl(SAMPLES.pi));
    const { stdout } = await box.exec(['script', '-qec', 'rclm replay t.jsonl', '/dev/null']);
    expect(stdout).toMatch(/Replaying █+ 100%\r\x1b\[KInstalled/);
  });
});

describe('rclm ceiling', () => {
  test('classes each unchanged result, and prices the scenarios', async () => {
    const words = (count) => numbered(count, (n) => `${n.toString(36).padStart(4, 'q')} 😀 ab`);
    const calls = [
      shell('pytest -v', PASSES),
      shell('pytest -q', '1 passed in 0.1s\n'),
      shell('frobnicate build 2>&1 | tee log', words(100)),
      shell('cat notes.txt', words(200).toUpperCase()),
      { ...shell('./odd.sh # why', words(95).replaceAll('ab', 'cd')), exit: 3 },
    ];
    const found = await report('ceiling', [conversation(calls)]);
    expect(found.baseline.results).toBe(1);
    expect(found.classes.map((row) => [row.name, row.results, row.removableCharactersAtBudget])).toEqual([
      ['existing_rule', 1, 0],
      ['review_candidate', 1, 1000 - 704],
      ['required_pass_through', 1, 2000 - 704],
      ['unclear', 1, 0],
    ]);
    expect(found.scenarios.map(({ added }) => added.characters)).toEqual([296, 296, 1592]);
    expect(found.scenarios[2].total.characters).toBe(found.baseline.characters + 1592);
    expect(found.families.find((row) => row.class === 'unclear')).toMatchObject({
      characters: 950,
      lines: 95,
      failures: 1,
      withNonAscii: 1,
    });
    expect(Object.fromEntries(found.syntax.map(({ name, results }) => [name, results]))).toMatchObject({
      'simple-command': 3,
      pipeline: 1,
      'stream-merge': 1,
      comment: 1,
      'executable-path': 1,
    });
    const looser = await report('ceiling', [conversation(calls)], '--min-removed', '200');
    expect(looser.scenarios[1].added.characters).toBe(296 + 246);
  });

  test('shows nothing of its input: a canary in every field', async () => {
    const box = createSandbox();
    const kept = /^(?:type|role|kind|status|source|subtype|arguments)$/;
    const planted = (records) =>
      records
        .map((record) =>
          JSON.stringify(record, (key, value) =>
            typeof value === 'string' && !kept.test(key) && !/^(?:name|tool|toolName)$/.test(key)
              ? `${value} canary`
              : value,
          ),
        )
        .join('\n');
    for (const [host, records] of Object.entries(SAMPLES))
      box.write(`canary/canary-${host}.jsonl`, `${planted(records)}\ncanary`);
    const lines = [
      'canary',
      './canary/canary build',
      'CANARY=canary canary test | canary',
      'git canary',
      'canary )',
      'canary-rule x',
    ];
    const calls = lines.map((line) => ({
      ...shell(line, `canary\n${'canary '.repeat(20)}`, 'canary'),
      tool: 'canary',
      input: { canary: 'canary' },
    }));
    box.write(
      'canary/corpus.jsonl',
      jsonl([{ id: 'canary', ...conversation([...calls, { kind: 'canary', output: 'canary' }], 'canary', 'canary') }]),
    );
    box.write('canary/unknown.json', '{"canary":"canary"}');
    box.write(join(box.config, 'rules/canary.yaml'), 'name: canary\ncommands: [canary-rule]\noutput: tests\n');
    for (const flags of [[], ['--json']]) {
      const { stdout, stderr } = await box.rclm(['ceiling', 'canary', ...flags]);
      expect(stdout).toContain('user-rule');
      expect(stdout + stderr).not.toMatch(/canary|2026|make check|claude|rclm-test/i);
    }
  });
});

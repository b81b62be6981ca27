import { appendFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { savedByMechanism } from '../../src/deliver/attribute.js';
import { deliverRaw } from '../../src/deliver/deliver.js';
import { findHost } from '../../src/hosts/all.js';
import { estimateTokens } from '../../src/model/estimate-tokens.js';
import { summarise } from '../../src/report/stats/summarise.js';
import { dayName, readDays } from '../../src/stats/journal.js';
import { recordCall, recordTakeBack } from '../../src/stats/record.js';
import { createSandbox } from '../support/sandbox.js';

afterEach(() => void vi.useRealTimers());

/** Lines of ten bytes and three tokens. */
const lines = (count: number) => Buffer.from('some word\n'.repeat(count));
const gap = (mechanism, start, end) => ({ kind: 'gap', mechanism, start, end, firstLine: 1, lineCount: 1 });

function setUp() {
  const box = createSandbox();
  const { env } = box;
  /** Records a command that printed `raw` lines, of which `shown` were shown. */
  const record = (
    raw: number,
    shown = raw,
    { mode = 'on', family = 'pytest', session, run, ...given }: Record<string, unknown> = {},
  ) => {
    const call = { kind: 'shell', command: 'pytest', exit: 0, host: findHost(given.agent), ...given };
    const output = lines(raw);
    const changes = {
      shown: lines(shown),
      changed: true,
      id: 'a1b2c3d4e5f6',
      pieces: [gap('routine', 0, output.length)],
    };
    const delivery = { ...deliverRaw(call, output, family), ...(shown === raw ? {} : changes) };
    recordCall({ env, call, delivery, shareOut: (saved) => savedByMechanism(delivery, saved), mode, session, run });
  };
  const today = () => join(box.state, 'stats', `${dayName()}.v1.jsonl`);
  return { box, env, record, today, stats: () => summarise(readDays(env), 30) };
}

test('counts changed and unchanged calls, by day, host, family and mechanism', () => {
  const { record, stats } = setUp();
  expect(estimateTokens(lines(1))).toBe(3);
  record(100, 10, { agent: 'pi' });
  record(50);
  expect(stats()).toMatchObject({
    total: { calls: 2, shaped: 1, baselineTokens: 450, savedTokens: 270, netTokens: 270, netPercent: 60 },
    byDay: [{ savedTokens: 270 }],
    byHost: [
      { name: 'pi', savedTokens: 270 },
      { name: 'unknown', savedTokens: 0 },
    ],
    byFamily: [{ name: 'pytest', calls: 2 }],
    byMechanism: [{ name: 'routine', shaped: 1, savedTokens: 270 }],
  });
});

test.each([
  ['an unknown host cuts at the usual cap', {}, 9000],
  ['Codex cuts at its own', { agent: 'codex' }, 12_000],
  ['a cap given with the call comes first', { agent: 'codex', cap: 20_000 }, 6000],
  ['Pi keeps 2,000 lines', { agent: 'pi' }, 6000],
  ['Claude Code cuts a failure sooner', { agent: 'claude', exit: 1 }, 3000],
  ['and shows only a preview of a success', { agent: 'claude' }, 600],
])('the baseline is what the host would have shown: %s', (_, call, baseline) => {
  const { record, stats } = setUp();
  record(90_000, 300, call);
  const { baselineTokens, savedTokens } = stats().total;
  expect(baselineTokens / baseline).toBeCloseTo(1, 1);
  expect(savedTokens).toBe(baselineTokens - 900);
});

test("a command's streams and portions are one call under one cap", () => {
  const { record, stats } = setUp();
  const run = {};
  for (let portion = 0; portion < 5; portion++) record(1000, 100, { run });
  expect(stats().total).toMatchObject({ calls: 1, shaped: 1, baselineTokens: 9000, savedTokens: 7500 });
});

test('a hook that follows the prefix adds only its own saving', () => {
  const { record, stats } = setUp();
  record(100, 50);
  record(50, 10, { alreadyReduced: true, session: 's' });
  expect(stats().total).toMatchObject({ calls: 1, baselineTokens: 300, savedTokens: 270 });
});

test('a read, which the prefix does not capture, gets its baseline from the hook', () => {
  const { record, stats } = setUp();
  record(50, 10, { alreadyReduced: true, family: 'read' });
  expect(stats().total).toMatchObject({ calls: 1, baselineTokens: 150, savedTokens: 120 });
});

test.each(['RCLM_MODE=off pytest', 'true RCLM_MODE=off; pytest', 'pytest # RCLM_MODE=off'])(
  'recalls and `%s` are subtracted, past zero',
  (bypass) => {
    const { env, record, stats } = setUp();
    record(100, 10);
    recordTakeBack({ env, shown: lines(20), id: 'a1b2c3d4e5f6' });
    recordTakeBack({ env, shown: lines(100), command: 'pytest' });
    record(100, 100, { command: bypass });
    const expected = { recalls: 1, rawReruns: 2, takenBackTokens: 660, netTokens: -390, takenBackPercent: 100 };
    expect(stats()).toMatchObject({ total: expected, byFamily: [expected], byMechanism: [expected] });
  },
);

test('the bypass is no rerun for another line, or long after', () => {
  const { env, record, stats } = setUp();
  record(100, 10);
  recordTakeBack({ env, shown: lines(100), command: 'pytest -x' });
  vi.useFakeTimers({ now: Date.now() + 31 * 60_000 });
  recordTakeBack({ env, shown: lines(100), command: 'pytest' });
  expect(stats().total).toMatchObject({ rawReruns: 0, netTokens: 270 });
});

test('observe mode stands apart, and calls per conversation are compared', () => {
  const { record, stats } = setUp();
  record(100, 10, { mode: 'observe', session: 'a' });
  expect(Object.values(stats().total).filter(Boolean)).toEqual([]);
  for (const session of ['b', 'b', 'b', 'c']) record(5, 5, { session });
  record(5, 5, { mode: 'off', session: 'd' });
  expect(stats()).toMatchObject({
    total: { calls: 4, savedTokens: 0 },
    observe: { observedCalls: 1, actualBaselineTokens: 300, projectedOptimizedTokens: 30, potentialSavedTokens: 270 },
    callsPerConversation: [
      { mode: 'on', conversations: 2, mean: 2, median: 2 },
      { mode: 'observe', conversations: 1, mean: 1, median: 1 },
    ],
  });
});

test("holds none of a call's words", () => {
  const { record, today } = setUp();
  record(100, 10, { command: 'PW=canary x', agent: 'canary', tool: 'canary', input: 'canary', session: 'canary' });
  expect(readFileSync(today(), 'utf8')).toMatch(/"type":"call"/);
  expect(readFileSync(today(), 'utf8')).not.toMatch(/canary|word/);
});

test('a line cut short spoils no other', () => {
  const { record, stats, today } = setUp();
  record(5);
  appendFileSync(today(), '\n{"type":"call","ti');
  record(5);
  appendFileSync(today(), '\n{"type":"call","time":1,"host":"pi","family":"x","baseline":"9"}');
  expect(stats()).toMatchObject({ total: { calls: 2 }, damagedEntries: 2 });
});

test('is bounded in size, and says when a day was full', () => {
  const { record, stats, today } = setUp();
  record(5);
  appendFileSync(today(), `\n${' '.repeat(8 * 1024 * 1024)}`);
  const { size } = statSync(today());
  record(5);
  expect(statSync(today()).size).toBe(size);
  expect(stats().fullDays).toEqual([dayName()]);
});

test('never throws when nothing can be written', () => {
  const { box, env, record } = setUp();
  Object.assign(env, { HOME: '/dev/null', TMPDIR: '/dev/null' });
  record(100, 10);
  recordTakeBack({ env, shown: lines(1), id: 'a' });
  expect(readdirSync(box.home)).toEqual([]);
});

test("the mechanisms' shares follow what each took out, and add up", () => {
  const pieces = [gap('routine', 0, 3000), gap('ranking', 3000, 4000)];
  const [[, routine], [, ranking]] = savedByMechanism({ output: lines(400), pieces }, 1001);
  expect(routine + ranking).toBe(1001);
  expect(routine / ranking).toBeCloseTo(3, 0);
});

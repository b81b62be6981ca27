import { describe, expect, it } from 'vitest';
import { createAgent, numbered, prose, source, text } from './agent.js';

const FILE = source(100);
const WHOLE = text(FILE);

describe('everything shows', () => {
  it('after a compaction', () => {
    const agent = createAgent();
    agent.run('cat a.js', WHOLE);
    agent.compact();
    expect(agent.run('cat a.js', WHOLE)).toBe(WHOLE);
  });

  it('when the host cut the first result', () => {
    const agent = createAgent();
    agent.run('cat a.js', WHOLE, { cap: 2000 });
    expect(agent.run('cat a.js', WHOLE)).toBe(WHOLE);
  });

  it('to and after a script', () => {
    const script = { mayBeParsed: true };
    const agent = createAgent();
    const answers = [script, {}, script].map((more) => agent.run('cat a.js', WHOLE, more));
    expect(answers).toEqual([WHOLE, WHOLE, WHOLE]);
  });

  it('when rclm cut the first result', () => {
    const agent = createAgent();
    const lines = prose(900);
    const first = agent.run('./report', text(lines));
    const omitted = lines.filter((line) => !first.includes(`${line}\n`));
    expect(omitted.length).toBeGreaterThan(100);
    const second = agent.run('cat report.txt', text(lines));
    expect(omitted.filter((line) => !second.includes(line))).toEqual([]);
  });

  it('when the first result is too far back', () => {
    const agent = createAgent({ options: { horizon: 5000 } });
    agent.run('cat a.js', WHOLE);
    agent.run('cat b.js', text(source(200, 'other')));
    expect(agent.run('cat a.js', WHOLE)).toBe(WHOLE);
  });

  it.each([
    [127, false],
    [128, true],
  ])('after %i other targets: %s', (others, isWhole) => {
    const agent = createAgent();
    agent.run('cat a.js', WHOLE);
    for (let at = 0; at < others; at++) agent.run(`cat ${at}.js`, text(source(6, `of${at}_`)));
    expect(agent.run('cat a.js', WHOLE) === WHOLE).toBe(isWhole);
  });

  it('of a result past 256,000 characters', () => {
    const agent = createAgent({ options: { horizon: Number.POSITIVE_INFINITY } });
    const large = text(source(6000));
    agent.run('cat a.js', large);
    expect(agent.run('cat a.js', large)).toBe(large);
  });

  it('when the agent asks again, in the same words or for the same lines', () => {
    const agent = createAgent();
    const answers = [1, 2, 3, 4].map(() => agent.run('cat a.js', WHOLE) === WHOLE);
    expect(answers).toEqual([true, false, true, false]);
    expect(agent.read('a.js', FILE.slice(9, 40), 10)).toBe(numbered(FILE.slice(9, 40), 10));
  });

  it.each([
    ['it is a machine format', 'git status --porcelain', {}],
    ["it is rclm's own output", 'rclm recall 0123456789ab', {}],
    ['the line switches rclm off', 'RCLM_MODE=off cat a.js', {}],
    ['the command is left alone', 'cat a.js', { leaveAlone: ['cat'] }],
    ['the mode is lossless', 'cat a.js', { mode: 'lossless' }],
    ['the range cache is off', 'cat a.js', { disabled: ['range-cache'] }],
  ])('when %s', (_, command, settings) => {
    const agent = createAgent({ settings });
    agent.run(command, WHOLE);
    expect(agent.run(command, WHOLE)).toBe(WHOLE);
  });

  it.each([
    ['nothing can be archived', { store: { save: () => undefined } }],
    ['the host cannot take the replacement', { accepts: () => false }],
  ])('when %s', (_, surroundings) => {
    const agent = createAgent(surroundings);
    agent.run('cat a.js', WHOLE);
    expect(agent.run('cat a.js', WHOLE)).toBe(WHOLE);
  });

  it('of bytes that are not text', () => {
    const agent = createAgent();
    const [first, second] = [0xfe, 0xff].map((byte) => Buffer.concat([Buffer.from(WHOLE), Buffer.from([byte, 10])]));
    agent.run('cat a.js', first);
    expect(agent.deliver({ kind: 'shell', command: 'cat a.js', exit: 0 }, second).shown).toEqual(second);
  });
});

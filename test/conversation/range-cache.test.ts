import { describe, expect, it } from 'vitest';
import { firstShownNumber } from '../../src/conversation/numbers/first-shown.js';
import { createAgent, NOTE, numbered, source, text } from './agent.js';

const FILE = source(100);
const changed = (at, ...lines) => FILE.toSpliced(at - 1, 1, ...lines);

describe('a second read', () => {
  it('becomes one mark with its line range', () => {
    const agent = createAgent();
    expect(agent.run('cat a.js', text(FILE))).toBe(text(FILE));
    expect(agent.run('cat a.js', text(FILE))).toBe(`[lines 1-100: same as lines 1-100 of a.js shown earlier]\n${NOTE}`);
  });

  it('shows a change, with true numbers on both sides', () => {
    const agent = createAgent();
    agent.read('a.js', FILE);
    expect(agent.read('a.js', changed(50, 'one();', 'two();'))).toBe(
      '[lines 1-49: same as lines 1-49 of a.js shown earlier]\n' +
        numbered(['one();', 'two();'], 50) +
        `[lines 52-101: same as lines 51-100 of a.js shown earlier]\n${NOTE}`,
    );
  });

  it('shows the lines on both sides of a deletion', () => {
    const agent = createAgent();
    agent.run('cat a.js', text(FILE));
    expect(agent.run('cat a.js', text(changed(50)))).toContain(text([FILE[48], FILE[50]]));
    const reader = createAgent();
    reader.read('a.js', FILE);
    expect(reader.read('a.js', changed(50))).toContain(numbered([FILE[48], FILE[50]], 49));
  });

  it.each([
    ["sed -n '21,60p' a.js"],
    ['cd src && cat a.js | sed -n 21,60p'],
    ['tail -n +21 a.js | head -40'],
    ["awk 'NR>=21 && NR<=60' a.js"],
  ])('knows the numbers of %s', (command) => {
    const agent = createAgent();
    agent.read('/p/src/a.js', FILE);
    expect(agent.run(command, text(FILE.slice(20, 60)))).toBe(
      `[lines 21-60: same as lines 21-60 of a.js shown earlier]\n${NOTE}`,
    );
  });

  it('keeps the first and last line where the agent saw no numbers', () => {
    const agent = createAgent();
    agent.run('cat a.js', text(FILE));
    expect(agent.read('a.js', FILE.slice(20, 60), 21)).toBe(
      `${numbered([FILE[20]], 21)}[lines 22-59: same as lines 22-59 of a.js shown earlier]\n${numbered([FILE[59]], 60)}${NOTE}`,
    );
  });

  it('shows a short range that the agent has numbered for the first time', () => {
    const agent = createAgent();
    const range = numbered(FILE.slice(20, 60), 21);
    agent.run('cat a.js', text(FILE));
    expect(agent.run('nl -ba a.js | sed -n 21,60p', range)).toBe(range);
    expect(agent.run('nl -ba a.js | sed -n 21,60p', range)).toContain(
      '[lines 21-60: same as lines 21-60 of a.js shown earlier]',
    );
  });

  it('counts lines where it cannot know their numbers, and keeps separators', () => {
    const agent = createAgent();
    agent.run('cat a.js', text(FILE));
    const shown = agent.run('tail -30 a.js; echo ---; pwd', text([...FILE.slice(70), '---', '/p']));
    expect(shown).toBe(
      `${FILE[70]}\n[28 lines: same as lines 72-99 of a.js shown earlier]\n${FILE[99]}\n---\n/p\n${NOTE}`,
    );
  });

  it.each(['…900 tokens truncated…', '[3478 characters elided]'])('gives no numbers to output cut at %s', (cut) => {
    const agent = createAgent();
    agent.run('cat a.js', text(FILE));
    const shown = agent.run('cat a.js', text([...FILE.slice(0, 30), cut, ...FILE.slice(70)]));
    expect(shown).toContain(cut);
    expect(shown).not.toMatch(/^\[lines/m);
  });

  it.each([
    [20, '[lines 21-59: '],
    [21, 'lines: same as lines 23-'],
  ])('numbers a trimmed range only if no line is missing from it (from %i)', (from, expected) => {
    const agent = createAgent();
    agent.read('a.js', FILE);
    expect(agent.run('sed -n 21,60p a.js', FILE.slice(from, 60).join('\n'))).toContain(expected);
  });

  it('gives no numbers to a whole file whose first blank lines a host may have trimmed', () => {
    const agent = createAgent();
    agent.read('a.js', ['', '', ...FILE]);
    expect(agent.run('cat a.js', FILE.join('\n'))).toMatch(/^\[\d+ lines: same as lines 4-/m);
  });

  it('names the other file that a block comes from', () => {
    const agent = createAgent();
    agent.read('one/a.js', FILE);
    expect(agent.read('two/a.js', FILE)).toContain('[lines 1-100: same as lines 1-100 of one/a.js shown earlier]');
  });

  it('keeps the hits among lines of context', () => {
    const agent = createAgent();
    agent.read('a.js', FILE);
    const hits = FILE.slice(9, 50).map((line, at) => `${at + 10}${at === 20 ? ':' : '-'}${line}`);
    const shown = agent.run('grep -n -C 20 value30 a.js', text(hits));
    expect(shown).toMatch(/^\[lines 10-29: .*\n30:const value30 .*\n\[lines 31-50: /);
  });

  it.each([
    ['indentation', text(changed(50, ` ${FILE[49]}`)), ` ${FILE[49]}\n`],
    ['a line ending', text(changed(50, `${FILE[49]}\r`)), `${FILE[49]}\r\n`],
    ['the last newline', text(FILE).trimEnd(), FILE[99]],
    ['numbers that are now part of the file', numbered(FILE), numbered(FILE)],
  ])('shows a change of %s', (_, output, expected) => {
    const agent = createAgent();
    agent.run('cat a.js', text(FILE));
    expect(agent.run('cat a.js', output)).toContain(expected);
  });
});

describe('a file that goes back to an older version', () => {
  const rewritten = source(12, 'other');
  it.each([
    ['a changed block', FILE.toSpliced(40, 12, ...rewritten), FILE.slice(40, 52)],
    ['a changed start', FILE.toSpliced(0, 12, ...rewritten), FILE.slice(0, 12)],
    ['a changed end', FILE.toSpliced(88, 12, ...rewritten), FILE.slice(88)],
    ['an insertion', FILE.toSpliced(40, 0, ...rewritten), FILE.slice(39, 41)],
    ['a deletion', FILE.toSpliced(40, 12), FILE.slice(39, 41)],
    ['a whole other text', source(100, 'other'), FILE],
  ])('shows where %s was', (_, between, expected) => {
    const agent = createAgent();
    for (const version of [FILE, between]) {
      agent.run('cat a.js', text(version));
      agent.edit('a.js');
    }
    expect(agent.run('cat a.js', text(FILE))).toContain(text(expected));
  });

  it('shows a changed line that had moved meanwhile', () => {
    const agent = createAgent();
    for (const version of [FILE, changed(50, 'other();').toSpliced(10, 0, ...rewritten)]) {
      agent.read('a.js', version);
      agent.edit('a.js');
    }
    expect(agent.read('a.js', FILE)).toContain(numbered([FILE[49]], 50));
  });
});

describe('a host that numbers the lines itself', () => {
  const call = { kind: 'read', agent: 'claude', tool: 'Read', input: { file_path: 'a.js' }, numberedFrom: 1 };

  it.each([[[10]], [[30, 70]], [[1]], [[100]]])('gives each line its true number after changes at %j', (places) => {
    const agent = createAgent();
    agent.call(call, text(FILE));
    const now = FILE.map((line, at) => (places.includes(at + 1) ? `changed${at}();` : line));
    const delivery = agent.deliver(call, text(now));
    const first = firstShownNumber(1, delivery);
    const shown = delivery.shown.toString().trimEnd().split('\n');
    expect(shown.length).toBeLessThan(50);
    for (const [at, line] of shown.entries()) if (!line.startsWith('[')) expect(line).toBe(now[first + at - 1]);
    for (const place of places) expect(shown).toContain(now[place - 1]);
  });

  it('refers to a part of what a command printed', () => {
    const agent = createAgent();
    agent.run('cat a.js', text(FILE));
    const part = { ...call, input: { file_path: 'a.js', offset: 21, limit: 40 }, numberedFrom: 21 };
    expect(agent.call(part, FILE.slice(20, 60).join('\n'))).toBe(
      `${FILE[20]}\n[lines 22-60: same as lines 22-60 of a.js shown earlier]\n${NOTE}`,
    );
  });
});

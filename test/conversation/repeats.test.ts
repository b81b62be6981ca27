import { describe, expect, it } from 'vitest';
import { createAgent, NOTE, prose, source, text, word } from './agent.js';

const LINES = prose(60);
const HEADING = '[changes since the last full output of this command: + marks a new line]\n';

function second(output, more = {}, command = './report') {
  const agent = createAgent();
  agent.run(command, text(LINES));
  return agent.run(command, text(output), more);
}

describe('a delta', () => {
  it('shows what was added and removed, in order', () => {
    expect(second(LINES.toSpliced(30, 1, 'a new line'))).toBe(
      `${HEADING}[29 lines unchanged]\n  ${LINES[29]}\n[gone from here: its line 31]\n+ a new line\n[29 lines unchanged]\n${NOTE}`,
    );
  });

  it('shows a move, a repeat and a missing end', () => {
    const moved = second([...LINES.slice(1), LINES[0]]);
    expect(moved).toContain(`[gone from here: its line 1]\n  ${LINES[1]}\n`);
    expect(moved).toContain(`+ ${LINES[0]}\n`);
    expect(second([...LINES, LINES[5]])).toContain(`+ ${LINES[5]}\n`);
    expect(second(LINES.slice(0, -1))).toContain(`  ${LINES[58]}\n[gone from here: its line 60]\n`);
  });

  it('is against the last output that showed in full', () => {
    const agent = createAgent();
    agent.run('./report', text(LINES));
    agent.run('./report', text([...LINES, 'one']));
    agent.edit('a.js');
    expect(agent.run('./report', text([...LINES, 'one', 'two']))).toContain('+ one\n+ two\n');
  });

  it.each([
    ['a failure', [...LINES, 'more'], { exit: 1 }],
    ['an unknown status', [...LINES, 'more'], { exit: null }],
    ['an error behind status 0', [...LINES, 'TypeError: x is null'], {}],
    ['little overlap', [...LINES.slice(0, 20), ...prose(100).slice(60)], {}],
    ['another directory', [...LINES, 'more'], { input: { workdir: '/other' } }],
  ])('is not used for %s', (_, output, more) => {
    const shown = second(output, more);
    expect(shown).not.toContain(HEADING);
    expect(shown).toContain(output.at(-1));
  });

  it("keeps a new hit under its file's name", () => {
    const hits = ['src/one.js', 'src/two.js'].flatMap((path) =>
      source(20, path[4]).map((line, at) => `${path}:${2 * at + 1}:${line}`),
    );
    const agent = createAgent();
    agent.run('grep -rn const src', text(hits));
    const shown = agent.run('grep -rn const src', text(hits.toSpliced(30, 0, 'src/two.js:20:const fresh = 1;')));
    expect(shown).toContain(HEADING);
    expect(
      shown
        .slice(0, shown.indexOf('fresh'))
        .match(/\w+\.js/g)
        .at(-1),
    ).toBe('two.js');
  });
});

describe('a repeat', () => {
  it('of a whole result is a pointer', () => {
    expect(second(LINES)).toBe(`[60 lines: same as in the last output of this command]\n${NOTE}`);
  });

  it("of another command's result names that command", () => {
    const agent = createAgent();
    agent.run('./report', text(LINES));
    expect(agent.run('./other', text(LINES))).toBe(`[60 lines: same as in the output of \`./report\`]\n${NOTE}`);
  });

  it('never covers a changed duration or port', () => {
    const agent = createAgent();
    agent.run('./report', text(LINES.toSpliced(30, 0, 'port 8080 in 1.2s')));
    expect(agent.run('./other', text(LINES.toSpliced(30, 0, 'port 8081 in 1.3s')))).toContain('port 8081 in 1.3s');
  });

  it('of a failure shows again, except for the text of a file', () => {
    const agent = createAgent();
    agent.run('cat a.js', text(source(40)));
    agent.run('./report', text(LINES), { exit: 1 });
    const shown = agent.run('cat a.js; ./report', text([...source(40), ...LINES]), { exit: 1 });
    expect(shown).toContain('[39 lines: same as lines 1-39 of a.js shown earlier]');
    expect(shown).toContain(text(LINES));
  });

  it('of a failure behind a pipe keeps each error and the outcome', () => {
    const errors = ['AssertionError: sum', 'Expected: 4', 'not ok 3 cache', 'error: no such table'];
    const output = [...errors.flatMap((error, at) => [...LINES.slice(at * 15, at * 15 + 15), error]), 'stopped early'];
    const agent = createAgent();
    agent.run('./report | tail -99', text(output));
    const shown = agent.run('./report | tail -99', text(output));
    expect(shown).toContain('same as in the last output of this command');
    for (const line of [...errors, 'stopped early']) expect(shown).toContain(line);
  });

  it("never stands for a diff's changes", () => {
    const diff = (last) =>
      text([
        'diff --git a/a.js b/a.js',
        '--- a/a.js',
        '+++ b/a.js',
        '@@ -1,0 +1,20 @@',
        ...source(20).map((line) => `+${line}`),
        '@@ -50,0 +70,21 @@',
        ...source(20, 'more').map((line) => `+${line}`),
        last,
      ]);
    const agent = createAgent();
    agent.run('git diff', diff('+old();'));
    const headless = text(source(20).map((line) => `+${line}`));
    for (const [line, output] of [
      ['git diff', diff('+fresh();')],
      ['./review', diff('+fresh();')],
      ['git diff | tail -20', headless],
    ])
      expect(agent.run(line, output)).toContain(headless);
  });

  it('keeps status lines and untrusted-data frames', () => {
    const frames = ['Script completed', '<untrusted-data-1>', '</untrusted-data-1>'];
    const output = text([frames[0], frames[1], ...LINES, frames[2]]);
    const agent = createAgent();
    const call = { kind: 'other', tool: 'lookup', input: {} };
    agent.call(call, output);
    expect(agent.call(call, output)).toBe(
      `${text([frames[0], frames[1], `[60 lines from "${LINES[0]}": same as in the last output of this call]`, frames[2]])}${NOTE}`,
    );
  });

  it('leaves small JSON valid', () => {
    const json = JSON.stringify(
      Array.from({ length: 90 }, (_, at) => word(at)),
      null,
      1,
    );
    const agent = createAgent();
    agent.run('./report', json);
    expect(JSON.parse(agent.run('./report', json))).toEqual(JSON.parse(json));
  });
});

it('does not count as shown a result that passes the cap only in bytes', () => {
  const agent = createAgent();
  const output = text(prose(60).map((line) => `${line} 語語語語`));
  agent.run('cat a.txt', output, { cap: output.length });
  expect(agent.run('cat a.txt', output)).toBe(output);
});

it("keeps an edit's own report, however often it comes", () => {
  const agent = createAgent();
  const call = { kind: 'edit', tool: 'replace', input: { file_path: 'a.js' } };
  const output = text(['Successfully modified file: a.js', ...prose(60)]);
  agent.call(call, output);
  expect(agent.call(call, output)).toMatch(/^Successfully modified file: a.js\n.*same as in a.js shown earlier/s);
});

describe('a result that an earlier step reduced', () => {
  const FIRST_NOTE = '[rclm shortened this; all of it: rclm recall ba9876543210]';
  const reduced = `${text(prose(60))}[900 lines omitted: 61-960]\n${FIRST_NOTE}`;
  const second = (command, more) => {
    const agent = createAgent();
    agent.run(command, reduced, { alreadyReduced: true, ...more });
    return agent.deliver({ kind: 'shell', command, exit: 0, alreadyReduced: true, ...more }, reduced);
  };

  it('keeps its one note, which recalls all of it', () => {
    const { shown, id } = second('./report');
    expect(String(shown)).toContain('same as in the last output of this command');
    expect(String(shown).match(/\[rclm shortened.*/g)).toEqual([FIRST_NOTE]);
    expect(id).toBe('ba9876543210');
  });

  it.each(['cat saved.log', './first; ./report'])(
    'gets a note of its own where that one may cover less: %s',
    (line) => {
      expect(second(line).id).toBe('0123456789ab');
    },
  );

  it("keeps one note for a whole line that the host's prefix ran", () => {
    expect(second('./first; ./report', { ranWhole: true }).id).toBe('ba9876543210');
  });
});

import { describe, expect, it } from 'vitest';
import { memoryConversation } from '../../src/conversation/in-memory.js';
import { createAgent, prose, source, text, word } from './agent.js';

const failure = (name, found) => [
  `_________________________ test_${name} _________________________`,
  '',
  `    def test_${name}():`,
  ...[1, 2, 3, 4, 5].map((at) => `        ${name}_${word(at)} = build_${word(at + 20)}(limit=${at})`),
  `>       assert total(${name}) == 4`,
  `E       assert ${found} == 4`,
  '',
  `tests/test_${name}.py:12: AssertionError`,
];
const run = (failures, seconds) =>
  text([
    '========================= test session starts =========================',
    'collected 9 items',
    '',
    '========================= FAILURES =========================',
    ...Object.entries(failures).flatMap(([name, found]) => failure(name, found)),
    `========================= ${Object.keys(failures).length} failed in ${seconds}s =========================`,
  ]);
const bodyOf = (name) => `${name}_${word(4)}`;

function rerun(failures, { command = 'pytest', ...more } = {}) {
  const agent = createAgent();
  agent.run('pytest', run({ cart: 3, tax: 5 }, 0.1), { exit: 1, ...more });
  agent.edit('a.py');
  return agent.run(command, run(failures, 0.2), { exit: 1, ...more });
}

describe('in a loop of edits and tests', () => {
  it.each([[{}], [{ alreadyReduced: true }]])('the same failure keeps its name and message: %j', (route) => {
    const shown = rerun({ cart: 3, tax: 5 }, route);
    for (const kept of ['test_cart', 'assert 3 == 4', 'test_tax', 'assert 5 == 4', '2 failed in 0.2s'])
      expect(shown).toContain(kept);
    expect(shown).toContain('same as in the last output of this command]');
    for (const name of ['cart', 'tax']) expect(shown).not.toContain(bodyOf(name));
  });

  it.each([[{}], [{ alreadyReduced: true }]])('a changed and a new failure show whole: %j', (route) => {
    const shown = rerun({ cart: 3, tax: 6, fee: 1 }, route);
    for (const name of ['tax', 'fee']) expect(shown).toContain(bodyOf(name));
  });

  it('an unchanged failure refers back beside a changed one', () => {
    expect(rerun({ cart: 3, tax: 6 })).not.toContain(bodyOf('cart'));
  });

  it.each(['self = <Cart object at 0x7f3a5c1d2e8N>', "folder = '/tmp/run-N/cart'"])(
    'a line that differs on every run shows, and does not make the failure another: %s',
    (line) => {
      const nth = (count) => run({ cart: 3 }, 0.1).replace('\n\n    def', `\n${line.replace('N', count)}\n\n    def`);
      const agent = createAgent();
      agent.run('pytest', nth(1), { exit: 1 });
      const shown = agent.run('pytest', nth(2), { exit: 1 });
      expect(shown).toContain(line.replace('N', 2));
      expect(shown).toContain('of this failure: same as');
    },
  );

  it('another line gets every failure whole', () => {
    expect(rerun({ cart: 3, tax: 5 }, { command: 'pytest -x' })).not.toContain('same as');
  });
});

describe('a pointer stands for whole blocks', () => {
  const second = (command, before, after) => {
    const agent = createAgent();
    agent.run(`${command} one`, text(before));
    return agent.run(`${command} two`, text(after));
  };

  it("never for some of a file's hits", () => {
    const hits = (path) => source(12, path[0]).map((line, at) => `${path}:${at + 1}:${line}`);
    const shown = second(
      'grep -rn const',
      [...hits('a.js'), ...hits('b.js')],
      [...hits('a.js'), ...hits('b.js').slice(0, 9), 'b.js:77:const last;'],
    );
    expect(shown).not.toContain('const a5');
    for (const line of source(9, 'b')) expect(shown).toContain(line);
  });

  it('never for the middle of a warning', () => {
    const notes = prose(12).map((line) => `  ${line}`);
    expect(second('./check', ['left is unused', ...notes], ['right is unused', ...notes])).not.toContain('same as');
  });

  it('never for part of a paragraph', () => {
    const wrapped = prose(24).flatMap((line, at, all) => (at % 2 ? [] : [`and ${line} while ${all[at + 1]}`]));
    expect(second('./help', ['It says that', ...wrapped], wrapped.with(-1, 'and so it ends.'))).not.toContain(
      'same as',
    );
  });

  it("never for a command's output that has since been another", () => {
    const agent = createAgent();
    for (const lines of [prose(20), prose(40).slice(20)]) agent.run('./report', text(lines));
    expect(agent.run('./other', text(prose(20)))).toBe(text(prose(20)));
  });

  it('never for a sliver', () => {
    const few = prose(3);
    expect(second('./report', [...few, ...prose(9).slice(3)], [...few, ...prose(60).slice(30)])).not.toContain(
      'same as',
    );
  });
});

describe('the bypass', () => {
  const LONG = text(prose(900));
  const lessons = (agent, calls) =>
    calls.map(([line, more]) => /^\[rclm: for .*/m.exec(agent.run(line, LONG, more))?.[0]);

  it('is taught once, when a shortened command is run again', () => {
    expect(lessons(createAgent(), [['./a'], ['./a'], ['./a'], ['./b'], ['./b']])).toEqual([
      undefined,
      "[rclm: for a command's exact output, end its line with `# RCLM_MODE=off`]",
      undefined,
      undefined,
      undefined,
    ]);
  });

  it('is taught in the form that the host still checks against its rules', () => {
    const call = ['./a', { agent: 'codex' }];
    expect(lessons(createAgent(), [call, call])[1]).toContain('true RCLM_MODE=off;');
  });

  it('is not taught after an edit', () => {
    const agent = createAgent();
    agent.run('./a', LONG);
    agent.edit('a.js');
    expect(lessons(agent, [['./a']])).toEqual([undefined]);
  });
});

describe('results that were sent before', () => {
  const call = { kind: 'shell', command: 'cat a.js', exit: 0 };
  const FILE = text(source(40));

  it('count as shown, and those past the horizon are never parsed', () => {
    const unread = {
      ...call,
      get exit() {
        return expect.unreachable();
      },
    };
    const sent = [
      { call: unread, text: FILE },
      { call: { ...call, command: 'ls' }, text: 'x'.repeat(9000) },
      { call, text: FILE },
    ];
    const conversation = memoryConversation({ sent, horizon: 5000 });
    expect(createAgent({ conversation }).call(call, FILE)).toContain('[lines 1-40: same as');
  });
});

describe('a mismatch that the compiler only warns of', () => {
  const warnings = text(
    [1, 2, 3].flatMap((at) => [
      `a.c:${at}:5: warning: passing argument 1 of '${word(at)}' from incompatible pointer type`,
      `lib.h:${at}:9: note: expected 'void **' but argument is of type 'struct ${word(at)} **'`,
    ]),
  );
  const after = (command) => {
    const agent = createAgent();
    agent.run('./compile a.c', warnings, { alreadyReduced: true });
    return agent.run(command, warnings, { alreadyReduced: true });
  };

  it('refers back to the same line', () => expect(after('./compile a.c')).toContain('same as in the last output'));
  it('shows for another line', () => expect(after('./compile -O2 a.c')).toBe(warnings));
});

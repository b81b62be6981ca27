import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createAgent, numbered, source, text } from './agent.js';

const FILE = source(40);
const READ = { kind: 'read', agent: 'claude', tool: 'Read', input: { file_path: 'notes.txt' } };
const withPrefix = (prefix, lines = FILE, first = 1) => text(lines.map((line, at) => `${prefix(first + at)}${line}`));
const thinned = (separator, lines = FILE, first = 1) =>
  withPrefix((number) => `${number === first || number % 5 === 0 ? number : ''}${separator}`, lines, first);
const alone = (more) => createAgent({ thins: true, conversation: undefined, ...more });

describe("a read tool's numbers", () => {
  it.each([
    ['padded', 'claude', (number) => `${String(number).padStart(6)}\t`, '\t'],
    ['with an arrow', 'claude', (number) => `${String(number).padStart(6)}→`, '\t'],
    ['with a colon', 'opencode', (number) => `${number}: `, ': '],
  ])('%s stay on the first line and the multiples of five', (_, agent, prefix, separator) => {
    expect(alone().call({ ...READ, agent }, withPrefix(prefix, FILE, 98))).toBe(thinned(separator, FILE, 98));
  });

  it('need no archive and no note', () => {
    const store = { save: () => expect.unreachable() };
    const { changed, id, shown } = alone({ store }).deliver(READ, numbered(FILE));
    expect([changed, id, String(shown)]).toEqual([true, undefined, thinned('\t')]);
  });

  it('stay on the line after a mark', () => {
    const agent = createAgent({ thins: true });
    agent.read('a.js', FILE);
    expect(agent.read('a.js', FILE.toSpliced(21, 2, 'one();', 'two();'))).toContain(']\n22\tone();\n\ttwo();\n[');
  });

  it('are understood when the text comes round again', () => {
    const agent = createAgent({ thins: true });
    expect(agent.call(READ, thinned('\t'))).toBe(thinned('\t'));
    expect(agent.call(READ, numbered(FILE))).toContain('[lines 1-40: same as lines 1-40 of notes.txt shown earlier]');
  });

  it("leave a numbered list in the host's own text alone", () => {
    const after = '\nInstructions:\n1: first\n2: second\n3: third\n';
    const output = withPrefix((number) => `${number}: `) + after;
    expect(alone().call({ ...READ, agent: 'opencode' }, output)).toBe(thinned(': ') + after);
  });

  it.each([
    ['the host numbers the text itself', { ...READ, numberedFrom: 1 }, {}],
    ["the host's reads are bare", { ...READ, agent: 'pi', input: { path: 'a.js' } }, {}],
    ['an unknown tool reads data', { kind: 'read', tool: 'open', input: { path: 'users.tsv' } }, {}],
    ['a program may get the text', { ...READ, mayBeParsed: true }, {}],
    ['the mechanism is off', READ, { settings: { disabled: ['line-numbers'] } }],
    ['a file that holds numbers is printed', { kind: 'shell', command: 'cat a.txt', exit: 0 }, {}],
    ['such a file is printed beside a numbered one', { kind: 'shell', command: 'cat a.txt; nl b.txt', exit: 0 }, {}],
  ])('all stay when %s', (_, call, more) => {
    expect(alone(more).call(call, numbered(FILE))).toBe(numbered(FILE));
  });

  it('leave the exact source to whoever strips the prefix', () => {
    const line = fc.string({ unit: fc.constantFrom('\t', ' ', ': ', '→', '1', '25', 'word', '\r', 'é'), maxLength: 6 });
    const lines = fc.array(line, { minLength: 30, maxLength: 60 });
    fc.assert(
      fc.property(lines, fc.integer({ min: 1, max: 2000 }), (file, first) => {
        const shown = alone().call(
          READ,
          withPrefix((number) => `${String(number).padStart(6)}→`, file, first),
        );
        expect(shown).toBe(thinned('\t', file, first));
      }),
      { seed: 3, numRuns: 60 },
    );
  });
});

it.each(['nl -ba a.js', 'cat -n a.js', 'nl -ba a.js | sed -n 1,40p; git status'])(
  'the numbers that `%s` asked for lose only their padding',
  (command) => {
    expect(alone().run(command, numbered(FILE))).toBe(withPrefix((number) => `${number}\t`));
  },
);

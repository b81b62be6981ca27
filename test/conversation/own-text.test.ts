import { describe, expect, it, vi } from 'vitest';
import { isAbout } from '../../src/conversation/sources.js';
import { createAgent, NOTE, numbered, source, text } from './agent.js';

// Comparisons of sources are counted, since a clock would depend on the machine.
vi.mock('../../src/conversation/sources.js', { spy: true });

const FILE = source(40);
const WRITE = { kind: 'edit', tool: 'Write', input: { file_path: '/p/a.js', content: text(FILE) } };
const added = (lines) => text(lines.map((line) => `+${line}`));
const PATCH = `*** Begin Patch\n*** Add File: a.js\n${added(FILE)}*** End Patch`;
const shell = (command, exit = 0) => ({ kind: 'shell', command, exit });
const HERE_DOCUMENT = `cat > a.js <<'EOF'\n${text(FILE)}EOF`;

function readAfter(call, reply, file = FILE) {
  const agent = createAgent();
  agent.call(call, reply);
  return agent.read('a.js', file);
}

describe('a read of what the agent wrote', () => {
  it.each([
    ['a write', WRITE],
    ['a patch', { kind: 'edit', tool: 'apply_patch', input: PATCH }],
    ['a patch in a shell', shell(`apply_patch <<'EOF'\n${PATCH}\nEOF`)],
  ])('refers to %s', (_, call) => {
    expect(readAfter(call, 'Done.')).toBe(`[lines 1-40: same as you wrote in a.js]\n${NOTE}`);
  });

  it.each([
    ['an edit', { ...WRITE, input: { file_path: 'a.js', old_string: 'old();', new_string: FILE.join('\n') } }],
    ['a here-document', shell(HERE_DOCUMENT)],
    ['a here-document through tee', shell(`sudo tee -a a.js <<'EOF' > /dev/null\n${text(FILE)}EOF`)],
  ])('keeps the first and last line of %s', (_, call) => {
    expect(readAfter(call, '', ['before();', ...FILE])).toBe(
      `${numbered(['before();', FILE[0]])}[lines 3-40: same as you wrote in a.js]\n${numbered([FILE[39]], 41)}${NOTE}`,
    );
  });

  it('refers to a here-document of the same line', () => {
    expect(createAgent().run(`${HERE_DOCUMENT}\ncat a.js`, text(FILE))).toContain('same as you wrote in a.js]');
  });

  it('shows what a formatter changed', () => {
    const formatted = FILE[20].replaceAll("'", '"');
    const shown = readAfter(WRITE, 'Done.', FILE.with(20, formatted));
    expect(shown).toContain(numbered([FILE[19], formatted, FILE[21]], 20));
    expect(shown.match(/same as you wrote/g)).toHaveLength(2);
  });

  it.each([
    ['the tool failed', { ...WRITE, exit: 1 }, 'No space left.'],
    ['the tool says that it failed', WRITE, '<tool_use_error>File has not been read yet.</tool_use_error>'],
    ['the command failed', shell(HERE_DOCUMENT, 1), ''],
    ['its status is unknown', shell(HERE_DOCUMENT, null), ''],
    ['the text was a script, which may hold the old lines', shell(`python - <<'EOF'\n${text(FILE)}EOF`), ''],
  ])('shows all when %s', (_, call, reply) => {
    expect(readAfter(call, reply)).toBe(numbered(FILE));
  });

  it('shows all once the write is too far back, or compacted', () => {
    const [far, compacted] = [createAgent({ options: { horizon: 3000 } }), createAgent()];
    for (const agent of [far, compacted]) agent.call(WRITE, 'Done.');
    far.read('b.js', source(100, 'other'));
    compacted.compact();
    for (const agent of [far, compacted]) expect(agent.read('a.js', FILE)).toBe(numbered(FILE));
  });
});

it.each(['git diff', 'cat b.js; git diff'])(
  '`%s` shows its changes, also where the agent wrote the diff itself',
  (line) => {
    const diff = `diff --git a/a.js b/a.js\n--- a/a.js\n+++ b/a.js\n@@ -1,0 +1,40 @@\n${added(FILE)}`;
    const agent = createAgent();
    agent.call(WRITE, 'Done.');
    agent.run(`cat > a.patch <<'EOF'\n${diff}EOF`, '');
    expect(agent.run(line, diff)).toContain(added(FILE));
  },
);

describe('a pointer never means an older version than the agent knows', () => {
  const FIXED = 'const value20 = FIXED;';
  const edit = (old_string, new_string) => ({ kind: 'edit', input: { file_path: 'dev.js', old_string, new_string } });
  const NEWS = [
    ['a few lines of it', shell('sed -n 18,22p dev.js'), text(FILE.with(19, FIXED).slice(17, 22))],
    ['one line of it', shell('sed -n 20p dev.js'), `${FIXED}\n`],
    ['a hit in it', shell('grep -rn FIXED .'), `./dev.js:20:${FIXED}\n`],
    ['a diff of it', shell('git diff'), `--- a/dev.js\n+++ b/dev.js\n@@ -20 +20 @@\n-${FILE[19]}\n+${FIXED}\n`],
    ['its own edit', edit(FILE[19], FIXED), 'Done.'],
  ];
  const readAgain = (name, call, output) => {
    const agent = createAgent();
    agent.run('cat dev.js', text(FILE));
    agent.call(call, output);
    return agent.run(`cat ${name}`, text(FILE));
  };

  it.each([
    ...NEWS,
    ['its own edit of part of a line', edit('value20 =', 'fixed ='), 'Done.'],
    ['a command that edits it', shell("sed -i 's/value20/fixed/' dev.js"), ''],
  ])('in a copy, after %s', (_, call, output) => {
    expect(readAgain('prod.js', call, output)).toContain(FILE[19]);
  });

  it.each(NEWS)('in the file once it is reverted, after %s', (_, call, output) => {
    expect(readAgain('dev.js', call, output)).toContain(FILE[19]);
  });

  it('nor cites numbers that have since meant other lines', () => {
    const agent = createAgent();
    const [second, third] = [['one();'], ['one();', 'two();']].map((top) => [...top, ...FILE]);
    for (const version of [FILE, second]) {
      agent.read('a.js', version);
      agent.edit('a.js');
    }
    expect(agent.read('a.js', third)).toContain(
      `${numbered([FILE[0]], 3)}[lines 4-41: same as in a.js shown earlier]\n${numbered([FILE[39]], 42)}`,
    );
  });
});

it('takes work in proportion to the hunks of a patch, in a read of its copy', () => {
  const workFor = (hunkCount) => {
    const lines = source(hunkCount * 10);
    const hunks = Array.from({ length: hunkCount }, (_, at) => `@@\n${added(lines.slice(at * 10, at * 10 + 9))}`);
    const agent = createAgent();
    const input = `*** Begin Patch\n*** Update File: a.js\n${hunks.join('')}*** End Patch`;
    agent.call({ kind: 'edit', tool: 'apply_patch', input }, 'Done.');
    vi.mocked(isAbout).mockClear();
    expect(agent.read('b.js', lines)).toContain('same as you wrote in a.js]');
    return vi.mocked(isAbout).mock.calls.length;
  };
  expect(workFor(120)).toBeLessThan(workFor(30) * 5);
});

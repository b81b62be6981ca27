// The wording here is synthetic: it follows the tools' definitions in each host's package.
import { expect, it } from 'vitest';
import { createAgent, source, text } from './agent.js';

const FILE = source(40);

it("thins Kimi Code's numbers in any file", () => {
  const read = { kind: 'read', agent: 'kimi', tool: 'Read', input: { path: 'notes' } };
  const shown = createAgent({ thins: true }).call(read, text(FILE.map((line, at) => `${at + 1}\t${line}`)));
  expect(shown).toContain(`1\t${FILE[0]}\n\t${FILE[1]}\n`);
});

it("counts the lines of Qwen Code's bare reads, unless a heading comes first", () => {
  const again = (output) => {
    const agent = createAgent();
    const read = { kind: 'read', agent: 'qwen', tool: 'read_file', input: { file_path: 'a.js', limit: 40 } };
    agent.call(read, output);
    return agent.call(read, output);
  };
  expect(again(text(FILE))).toContain('[lines 1-40: same as ');
  expect(again(text(['Showing lines 1-40 of 90 total lines.', '', '---', '', ...FILE]))).toMatch(/^\[\d+ lines: same/m);
});

it("gives a receipt for Qwen Code's echo of an edit", () => {
  const input = { file_path: '/p/a.js', old_string: 'old();', new_string: FILE.join('\n') };
  const report = 'The file: /p/a.js has been updated. Showing lines 1-42 of 42 from the edited file:';
  const echo = text([report, '', '---', '', 'before();', ...FILE, 'after();']);
  const shown = createAgent().call({ kind: 'edit', agent: 'qwen', tool: 'edit', input }, echo);
  expect(shown).toMatch(/^before\(\);\n\[your edit to .*\+40 -1 lines\]\nafter\(\);$/m);
});

it("knows what Droid's several changes wrote", () => {
  const agent = createAgent();
  const input = { file_path: 'a.js', changes: [{ old_str: 'old();', new_str: FILE.join('\n') }] };
  agent.call({ kind: 'edit', agent: 'droid', tool: 'MultiEdit', input }, 'Done.');
  expect(agent.run('cat a.js', text(FILE))).toContain('same as you wrote in a.js]');
});

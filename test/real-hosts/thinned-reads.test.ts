// The real OpenCode applies edits that were written from a thinned read alone.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { DRIVERS } from './drivers.js';
import { openStage } from './stage.js';

const { opencode } = DRIVERS;

const codeWith = (indent) =>
  Array.from(
    { length: 20 },
    (_, at) => `function step${at}() {\n${indent}if (ready) {\n${indent}${indent}run(${at});\n${indent}}\n}\n\n`,
  ).join('');

/** Three lines from a number on, found by counting from the nearest number above, and without their prefixes. */
function linesFrom(read, number) {
  const rows = read.split('\n');
  const nearest = number - (number % 5);
  const first = rows.findIndex((row) => row.startsWith(`${nearest}: `)) + number - nearest;
  return rows
    .slice(first, first + 3)
    .map((row) => row.slice(row.indexOf(': ') + 2))
    .join('\n');
}

it('applies an edit of code that is indented with tabs, and with spaces', () => {
  const stage = openStage(opencode);
  onTestFinished(() => stage.remove());
  const files = ['\t', '    '].map((indent, at) => ({
    path: join(stage.project, `code${at}.js`),
    code: codeWith(indent),
  }));
  for (const { path, code } of files) stage.write(path, code);
  stage.sh(`${stage.rclm} install opencode`);

  const reads = files.map(({ path }) => ({ name: path, ...opencode.read(path) }));
  const { results } = stage.converse(reads);
  const edits = files.map(({ path }) => {
    expect(results[path]).toMatch(/\n60: \n: function step10/);
    expect(results[path]).not.toContain('[rclm');
    const oldString = linesFrom(results[path], 62);
    return {
      name: 'edit',
      tool: 'edit',
      args: { filePath: path, oldString, newString: oldString.replace('run(', 'walk(') },
    };
  });
  stage.converse([...reads, ...edits]);

  for (const { path, code } of files) expect(readFileSync(path, 'utf8')).toBe(code.replace('run(10)', 'walk(10)'));
});

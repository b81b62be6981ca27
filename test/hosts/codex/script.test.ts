import { describe, expect, it } from 'vitest';
import { commandsOf, readScript } from '../../../src/hosts/codex/script/read.js';
import { classifyScript } from '../../../src/hosts/codex/transcript-shell.js';

const RUN = 'const r = await tools.exec_command({ cmd: "make" });';

describe('a script that only prints', () => {
  it.each([
    'text(r.output)',
    'text(r)',
    'text(JSON.stringify(r, null, 2))',
    'text(r.output); if (r.session_id) text(`SESSION=${r.session_id}`)',
    "text('exit ' + r.exit_code + '\\n' + r.output.trim())",
    "text(r.output || '(none)')",
    "text(r.exit_code === 0 ? 'ok' : r.output)",
    'const { output, exit_code } = r; text({ output, exit_code })',
    "let all = ''; all += r.output; text(all)",
    '',
  ])('%s', (rest) => {
    expect(readScript(RUN + rest)).toMatchObject({ onlyPrints: true, calls: [{ input: { cmd: 'make' } }] });
  });

  it('is followed through loops over what it spells out', () => {
    const script = readScript(`
      const jobs = [['unit', ['npm', 'test']], ['lint', ['echo', "it's"]]];
      const quote = (word) => "'" + word.replaceAll("'", "'\\\\''") + "'";
      const results = await Promise.all(jobs.map(async ([name, argv]) => {
        const r = await tools.exec_command({ cmd: argv.map(quote).join(' '), max_output_tokens: 500 });
        return { name, ...r };
      }));
      const parts = [];
      for (const [at, { name, output }] of results.entries()) parts.push(\`## \${at + 1} \${name}\\n\${output}\`);
      text(parts.join('\\n'));`);
    expect(script).toMatchObject({ onlyPrints: true, escapes: false, startsWithOutput: false });
    expect(commandsOf(script)).toEqual(["'npm' 'test'", "'echo' 'it'\\''s'"]);
  });

  it('has its options read from its first line', () => {
    expect(readScript(`// @exec: {"max_output_tokens": 900}\n${RUN} text(r)`)).toMatchObject({
      options: { max_output_tokens: 900 },
      escapes: true,
    });
  });
});

describe('any other script', () => {
  it.each([
    "text(r.output.split('\\n').length)",
    'text(r.output.length)',
    'text(r.output.slice(-500))',
    'text(r.output[0])',
    'text(JSON.parse(r.output).name)',
    "text(r.output === 'ok')",
    'text(+r.output)',
    'text(/ok/.test(r.output))',
    "text(`${r.output}`.replaceAll('a', 'b'))",
    'text(JSON.stringify(r).slice(0, 99))',
    'text(JSON.stringify(r, (key, value) => value.length))',
    'const { length } = r.output; text(length)',
    'for (const letter of r.output) text(letter)',
    "text({ ok: 'yes' }[r.output])",
    'if (r.original_token_count > 99) text("long")',
    'store("last", r.output)',
    'await tools.apply_patch(r.output)',
    'await tools.exec_command({ cmd: `cat ${r.output}` })',
    "let t = r.output; if (r.exit_code) t = ''; text(t.replaceAll('a', 'b'))",
    "const all = []; if (r.exit_code) all.push('a'); all.push(r.output); text(all[0].replaceAll('a', 'b'))",
    "var t = 'a'; { var t = r.output } text(t.replaceAll('a', 'b'))",
    'const text = (all) => all.length; text(r.output)',
    "text((r.exit_code ? 'a' : r.output).replaceAll('a', 'b'))",
    'const again = () => again(); again()',
  ])('%s', (rest) => {
    const script = readScript(RUN + rest);
    expect(script.onlyPrints).toBe(false);
    expect(commandsOf(script)[0]).toBe('make');
  });

  it('may be broken, deep or explosive', () => {
    const doubling = Array.from({ length: 60 }, (_, at) => `const v${at + 1} = [v${at}, v${at}];`).join('');
    for (const source of ['text(', '['.repeat(100_000), `const v0 = 'a'; ${doubling} text(v60)`])
      expect(readScript(source).onlyPrints).toBe(false);
    expect(readScript(`let s = 'ab'; ${'s += s;'.repeat(60)}`).onlyPrints).toBe(false);
  });
});

it.each([
  [`${RUN} text(r.output)`, { kind: 'shell', command: 'make' }],
  [`${RUN} text('Result:\\n' + r.output)`, { kind: 'other', commands: ['make'] }],
  ['text(await tools.exec_command({ cmd: load("line") }))', { kind: 'other', commands: [undefined] }],
  ['// tools.exec_command({ cmd: "make" })\ntext(1)', { kind: 'other', commands: [] }],
  ['const patch = "…"; text(await tools.apply_patch(patch))', { kind: 'edit' }],
])('classifies %s', (source, expected) => {
  expect(classifyScript(source)).toEqual(expected);
});

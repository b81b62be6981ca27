import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  claudeCall,
  claudeResult,
  codexCall,
  codexHeader,
  codexItem,
  codexOutput,
  FAILURE,
  jsonl,
  read,
  SAMPLES,
  SOURCE,
  TIME,
} from './samples.js';

const brief = (results) => results.map(({ call, output }) => [call.kind, call.command, call.exit, output]);

describe.each(Object.entries(SAMPLES))('%s', (host, records) => {
  test('gives each result with its call, status and bare output', async () => {
    const { transcripts, results, damagedLines, problem } = await read(jsonl(records));
    expect([damagedLines, problem]).toEqual([0, undefined]);
    expect(transcripts).toMatchObject([{ host, missingResults: 1, lacksModel: false, lastActive: Date.parse(TIME) }]);
    expect(brief(results[0])).toEqual([
      ['shell', 'make check', 2, FAILURE],
      ['read', undefined, 0, SOURCE],
      ['shell', 'true', 0, ''],
    ]);
    expect(transcripts[0].steps.filter(({ type }) => type === 'compaction')).toHaveLength(1);
  });

  test('reads the same when gzipped, or saved with a byte-order mark, CRLF and blank lines', async () => {
    const clean = await read(jsonl(records));
    expect(await read(gzipSync(jsonl(records)))).toEqual(clean);
    expect(await read(`\ufeff${jsonl(records).replaceAll('\n', '\r\n\r\n')}`)).toEqual(clean);
  });

  test('counts and skips damaged lines, the first and a half-written last among them', async () => {
    const damaged = await read(`not json\n${jsonl(records)}[1]\n{"type":"user","mess`);
    expect(damaged).toEqual({ ...(await read(jsonl(records))), damagedLines: 3 });
  });

  test('takes any value in any field', async () => {
    const paths = (value, path = []) =>
      typeof value === 'object' && value !== null
        ? Object.keys(value).flatMap((key) => [[...path, key], ...paths(value[key], [...path, key])])
        : [];
    const change = fc.tuple(fc.constantFrom(...paths(records)), fc.jsonValue({ maxDepth: 2 }));
    const property = fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 6 }), async (changes) => {
      const changed = structuredClone(records);
      for (const [path, value] of changes) {
        Reflect.set(Object(path.slice(0, -1).reduce((inner, key) => inner?.[key], changed)), path.at(-1), value);
      }
      const { results, problem = 'unknown format' } = await read(jsonl(changed));
      expect(problem).toMatch(/^unknown format/);
      for (const { call, output, frame } of results.flat()) {
        expect([output, frame, call.tool, call.command ?? ''].map((value) => typeof value)).toEqual(
          Array(4).fill('string'),
        );
        expect(call.exit === null || Number.isInteger(call.exit)).toBe(true);
      }
    });
    await fc.assert(property, { seed: 6, numRuns: 120 });
  });

  test('invents no result when the file is cut anywhere', async () => {
    const bytes = Buffer.from(jsonl(records));
    const all = brief((await read(bytes)).results[0]);
    const property = fc.asyncProperty(fc.nat(bytes.length), async (length) => {
      const found = brief((await read(bytes.subarray(0, length))).results.flat());
      expect(found).toEqual(all.slice(0, found.length));
    });
    await fc.assert(property, { seed: 6, numRuns: 30 });
  });
});

describe('whole documents', () => {
  test('an OpenCode export, indented and after a line of its own', async () => {
    const [session] = SAMPLES.opencode;
    expect(await read(`Exporting session: ses_1\n${JSON.stringify(session, null, 2)}`)).toEqual(
      await read(jsonl([session])),
    );
  });

  test("Gemini's older single document", async () => {
    const [header, , ...messages] = SAMPLES.gemini;
    const { results, damagedLines } = await read(`\ufeff${JSON.stringify({ ...header, messages }, null, 2)}`);
    expect([results[0].length, damagedLines]).toEqual([3, 0]);
  });
});

describe('Claude Code', () => {
  test('keeps each sub-agent apart, and a record written twice counts once', async () => {
    const side = { isSidechain: true, agentId: 'a1' };
    const main = [claudeCall('1', 'Agent', {}), claudeResult('1', 'done')];
    const inner = [claudeCall('2', 'Read', {}, side), claudeResult('2', SOURCE, false, side)];
    const { results } = await read(jsonl([main[0], ...inner, main[1], ...main]));
    expect(results.map((own) => own.map(({ output }) => output))).toEqual([['done'], [SOURCE]]);
  });

  test('marks an image, and leaves a preview to the host', async () => {
    const preview = '<persisted-output>\nOutput too large\n</persisted-output>';
    const { results } = await read(
      jsonl([
        claudeCall('1', 'Read', {}),
        claudeResult('1', [{ type: 'image', source: {} }]),
        claudeCall('2', 'Bash', { command: 'seq 90000' }),
        claudeResult('2', preview),
      ]),
    );
    expect(results[0]).toMatchObject([{ hasImage: true }, { hasImage: false, output: '', frame: preview }]);
  });
});

describe('Codex', () => {
  const script = (id, input, ...texts) => [
    codexItem({ type: 'custom_tool_call', call_id: id, name: 'exec', input }),
    codexItem({
      type: 'custom_tool_call_output',
      call_id: id,
      output: ['Script completed\nWall time 0.2 seconds\nOutput:\n', ...texts].map((text) => ({
        type: 'input_text',
        text,
      })),
    }),
  ];

  test('finds the command in code mode, and does not take a completed script for success', async () => {
    const { results } = await read(
      jsonl([
        ...script(
          '1',
          'const r = await tools.exec_command({cmd:"rg \\"a b\\"", workdir:"/p"}); text(r.output);',
          'a:1:a b\n',
        ),
        ...script(
          '2',
          'text(await tools.exec_command({"cmd":"make"}))',
          '{"chunk_id":"1f","exit_code":2,"output":"no\\n"}',
        ),
        ...script('3', "text((await tools.exec_command({cmd:'echo hi'})).output)", 'hi\n'),
        ...script('4', 'text(await tools.exec_command({cmd: "ls " + folder}))', 'a\n'),
        ...script('5', 'await tools.apply_patch(patch)', '{}'),
      ]),
    );
    expect(brief(results[0])).toEqual([
      ['shell', 'rg "a b"', null, 'a:1:a b\n'],
      ['shell', 'make', 2, 'no\n'],
      ['shell', 'echo hi', null, 'hi\n'],
      ['other', undefined, 0, 'Script completed\nWall time 0.2 seconds\nOutput:\na\n'],
      ['edit', undefined, 0, 'Script completed\nWall time 0.2 seconds\nOutput:\n{}'],
    ]);
  });

  test("gives a poll's output to the command that is running", async () => {
    const { results } = await read(
      jsonl([
        codexCall('1', 'exec_command', { cmd: 'make' }),
        codexOutput('1', `${codexHeader('Process running with session ID 41')}cc a.c\n`),
        codexCall('2', 'write_stdin', { session_id: 41, chars: '' }),
        codexOutput('2', `${codexHeader('Process exited with code 0')}cc b.c\n`),
      ]),
    );
    expect(brief(results[0])).toEqual([
      ['shell', 'make', null, 'cc a.c\n'],
      ['shell', 'make', 0, 'cc b.c\n'],
    ]);
  });

  test('reads the older shell tool', async () => {
    const output = JSON.stringify({ output: 'a\n', metadata: { exit_code: 1 } });
    const { results } = await read(
      jsonl([codexCall('1', 'shell', { command: ['bash', '-lc', 'ls'] }), codexOutput('1', output)]),
    );
    expect(brief(results[0])).toEqual([['shell', 'ls', 1, 'a\n']]);
  });
});

test('Cursor: an empty result is a result, and one that is not recorded is missing', async () => {
  const use = (id) => ({ type: 'tool_use', id, name: 'Shell', input: { command: 'ls' } });
  const { transcripts, results } = await read(
    jsonl([
      { role: 'user', message: { content: [{ type: 'text', text: 'Look' }] } },
      { role: 'assistant', message: { content: [use(), use(), use('1'), use('2')] } },
      { role: 'user', message: { content: [{ type: 'tool_result', tool_use_id: '1', content: '' }] } },
      { role: 'user', message: { content: [{ type: 'tool_result', tool_use_id: '2' }] } },
      { type: 'turn_ended', status: 'success' },
    ]),
  );
  expect(transcripts).toMatchObject([{ host: 'cursor', missingResults: 3 }]);
  expect(brief(results[0])).toEqual([['shell', 'ls', null, '']]);
});

test('Pi: another branch is another context', async () => {
  const entry = (id, parentId) => ({ type: 'message', id, parentId, message: { role: 'user', content: 'Go' } });
  const { transcripts } = await read(jsonl([entry('a', null), entry('b', 'a'), entry('c', 'a')]));
  expect(transcripts[0].steps.map(({ type }) => type)).toEqual(['told', 'told', 'compaction', 'told']);
});

test('the corpus format has a conversation on each line', async () => {
  const line = { agent: 'pi', calls: [{ kind: 'shell', tool: 'bash', command: 'ls', output: 'a\u2028b', exit: null }] };
  const { transcripts, results } = await read(jsonl([line, { ...line, agent: 'mine' }]));
  expect(transcripts.map(({ host }) => host)).toEqual(['pi', 'mine']);
  expect(brief(results[1])).toEqual([['shell', 'ls', null, 'a\u2028b']]);
});

test('keeps a result whose arguments nest absurdly deep, without them', async () => {
  const input = `${'['.repeat(50_000)}${']'.repeat(50_000)}`;
  const { results } = await read(`{"agent":"pi","calls":[{"kind":"read","output":"x","input":${input}}]}`);
  expect(results[0]).toMatchObject([{ output: 'x', call: { input: undefined } }]);
});

test.each([
  ['{"trajectory":[],"steps":3}\n', 'JSON with the keys ["trajectory","steps"]'],
  [Buffer.from(jsonl(SAMPLES.pi), 'utf16le'), 'not UTF-8 text'],
  ['{\n  "info": {\n', 'not a JSON object (CloseBraceExpected in line 4)'],
  ['[{"type":"session"}]', 'a JSON array, where one record to a line is expected'],
])('names an unknown format %#', async (content, name) => {
  expect(await read(content)).toMatchObject({ transcripts: [], damagedLines: 0, problem: `unknown format: ${name}` });
});

test('keeps what a gzip file holds before it is cut short, and says so', async () => {
  const { results, problem } = await read(gzipSync(jsonl(SAMPLES.claude)).subarray(0, -12));
  expect([results[0].length, problem]).toEqual([3, 'unexpected end of file']);
});

import { expect, test } from 'vitest';
import { readRequest } from '../../src/wire/read.js';
import { bash, fixture, openai, resultsOf, rows, source, user } from '../compact/bodies.js';
import { BODIES } from './sdk-bodies.js';

const { compact } = user();
const passes = fixture('pytest/pass-verbose');
const textsOf = (body) => readRequest(body).messages.flatMap(({ results }) => results.map(({ text }) => text));

const go = { role: 'user', content: 'go' };
const assistant = (...content) => ({ role: 'assistant', content });
const use = (id, name, input = {}, more = {}) => ({ type: 'tool_use', id, name, input, ...more });
const answer = (...results) => ({
  role: 'user',
  content: results.map(([tool_use_id, content]) => ({ type: 'tool_result', tool_use_id, content })),
});

test.each(Object.entries(BODIES))('%s: the result is shortened and every other byte stays', async (_name, build) => {
  const { body } = await compact(build(passes));
  const [text] = textsOf(body);
  expect(text.length).toBeLessThan(passes.length / 3);
  expect(body).toEqual(build(text));
  const spaced = (value) => JSON.stringify(value, null, '\t');
  expect((await compact(spaced(build(passes)))).body).toBe(spaced(body));
});

test("an AI SDK tool's rows become a table, unless a number may have been rounded", async () => {
  const messages = (output) => [
    assistant({ type: 'tool-call', toolCallId: 'a', toolName: 'query', input: {} }),
    { role: 'tool', content: [{ type: 'tool-result', toolCallId: 'a', toolName: 'query', output }] },
  ];
  const { body } = await compact(messages({ type: 'json', value: JSON.parse(rows(20)) }));
  expect(body).toEqual(messages({ type: 'text', value: expect.stringMatching(/^\[20\]\{id,name,active\}/) }));
  const large = JSON.stringify(messages({ type: 'json', value: JSON.parse(rows(20)) })).replace(
    ':7,',
    ':12345678901234567891,',
  );
  expect((await compact(large)).body).toBe(large);
});

test('a system message may have no content, and a history may open with a result', async () => {
  const [, ...rest] = openai(['go', bash('pytest -v', passes)]).messages;
  const opening = [{ role: 'system' }, { role: 'tool', tool_call_id: 'gone', content: rows(50) }];
  const { body } = await compact([...opening, ...rest]);
  expect(body.slice(0, 2)).toEqual(opening);
  expect(body.at(-1).content.length).toBeLessThan(passes.length / 3);
});

test('a result that a program reads stays whole, and nothing points at it', async () => {
  const caller = { type: 'code_execution_20250825', tool_id: 'server' };
  const cat = { command: 'cat a.ts' };
  const given = [
    go,
    assistant(
      { type: 'server_tool_use', id: 'server', name: 'code_execution', input: { code: 'json.loads(await query())' } },
      use('a', 'query', {}, { caller }),
      use('b', 'bash', cat, { caller }),
    ),
    answer(['a', rows(100)], ['b', source(80)]),
    assistant(use('c', 'bash', cat, { caller: { type: 'direct' } })),
    answer(['c', source(80)]),
  ];
  expect((await compact(given)).body).toEqual(given);
  const items = [
    {
      type: 'function_call',
      call_id: 'a',
      name: 'query',
      arguments: '{}',
      caller: { type: 'program', caller_id: 'p' },
    },
    { type: 'function_call_output', call_id: 'a', output: rows(100) },
  ];
  expect((await compact(items)).body).toEqual(items);
});

test("no pointer crosses a provider's compaction", async () => {
  const read = (id) => [assistant(use(id, 'bash', { command: 'cat a.ts' })), answer([id, source(80)])];
  const messages = [
    go,
    ...read('a'),
    assistant({ type: 'compaction', content: 'So far.' }),
    go,
    ...read('b'),
    ...read('c'),
  ];
  const [, after, next] = resultsOf((await compact({ messages })).body);
  expect(after).toBe(source(80));
  expect(next).toContain(': same as ');
});

test('two calls of one turn with the same id are never mixed up', async () => {
  const calls = assistant(use('a', 'bash', { command: 'cat run.py' }), use('a', 'bash', { command: 'pytest -v' }));
  const given = [go, calls, answer(['a', passes], ['a', `${passes}\n`])];
  expect((await compact(given)).body).toEqual(given);
});

test("Gemini's calls with no ids are answered in order", async () => {
  const call = (command) => ({ functionCall: { name: 'bash', args: { command } } });
  const response = (output) => ({ functionResponse: { name: 'bash', response: { output } } });
  const contents = [
    { role: 'model', parts: [call('pytest -v'), call('cat a.ts')] },
    { role: 'user', parts: [response(passes), response(source(900))] },
  ];
  const [run, file] = textsOf((await compact({ contents })).body);
  expect(run.length).toBeLessThan(passes.length / 3);
  expect(file).toBe(source(900));
});

test.each([
  [{}, false],
  [{ context_management: { edits: [{ type: 'clear_thinking_20251015' }] } }, false],
  [{ context_management: { edits: [{ type: 'clear_tool_uses_20250919' }] } }, true],
  [{ context_management: [{ type: 'compaction' }] }, true],
  [{ truncation: 'auto' }, true],
])('with %j the provider may forget: %s', (fields, mayForget) => {
  expect(readRequest({ messages: [], ...fields }).mayForget).toBe(mayForget);
});

test('a Responses call that the provider keeps may be answered anywhere in the history', async () => {
  const call = { type: 'function_call', call_id: 'a', name: 'bash', arguments: '{"command":"pytest -v"}' };
  const output = (call_id) => ({ type: 'function_call_output', call_id, output: passes });
  const input = [go, call, output('a'), { type: 'item_reference', id: 'fc_1' }, output('b')];
  const [known, unknown] = textsOf((await compact({ input })).body);
  expect(known.length).toBeLessThan(passes.length / 3);
  expect(unknown).toBe(passes);
});

test('a Gemini message may hold a lone part in place of a list', async () => {
  const contents = [
    { role: 'user', parts: { text: 'go' } },
    { role: 'model', parts: { functionCall: { name: 'bash', args: { command: 'pytest -v' } } } },
    { role: 'user', parts: { functionResponse: { name: 'bash', response: { output: passes } } } },
  ];
  const { body } = await compact({ contents });
  expect(body.contents[2].parts.functionResponse.response.output.length).toBeLessThan(passes.length / 3);
});

import { expect, test } from 'vitest';
import { anthropic, openai, resultsOf, rows, tool, user } from './bodies.js';

const { compact } = user();
const toon = { steps: ['toon'] };

test('every byte outside a changed result comes through', async () => {
  const text = (
    result,
  ) => `{ "seed":12345678901234567890, "temperature": 1.0, "logit_bias": {"9":1E2,"3":-0},"x":1,"x":2,\r
  "messages": [ {"role":"user","content":"caf\\u00e9"} ,
    {"role":"assistant","tool_calls":[{"id":"a","type":"function","function":{"name":"q","arguments":"{bad"}}]},
    {"role":"tool","tool_call_id":"a","content":"old","content":${JSON.stringify(result)},"cost":0.10} ] }\n`;
  const { body } = await compact(text(rows(20)), toon);
  const [result] = resultsOf(JSON.parse(body));
  expect(result).toMatch(/^\[20\]\{id,name,active\}:\n/);
  expect(body).toBe(text(result));
});

test('images, thinking, cache marks and unknown fields stay, and the given body is not changed', async () => {
  const body = (text) => [
    { role: 'user', content: [{ type: 'image', source: { type: 'base64', data: 'AAAA' } }] },
    {
      role: 'assistant',
      content: [
        { type: 'thinking', thinking: rows(20), signature: 'c2ln' },
        { type: 'server_tool_use', id: 's', name: 'web_search', input: {} },
        { type: 'web_search_tool_result', tool_use_id: 's', content: [{ type: 'text', text: rows(20) }] },
        { type: 'tool_use', id: 'a', name: 'q', input: {} },
      ],
    },
    {
      role: 'user',
      extra: 10n ** 20n,
      content: [
        {
          type: 'tool_result',
          tool_use_id: 'a',
          cache_control: { type: 'ephemeral' },
          content: [
            { type: 'image', source: {} },
            { type: 'text', text, cache_control: { type: 'ephemeral' } },
          ],
        },
        { type: 'text', text: rows(20) },
      ],
    },
  ];
  const given = body(rows(20));
  const compacted = (await compact(given)).body;
  const { text } = compacted[2].content[0].content[1];
  expect(text).toMatch(/^\[20\]\{/);
  expect(compacted).toEqual(body(text));
  expect(given).toEqual(body(rows(20)));
});

test.each([
  [{ function_call: { name: 'q', arguments: '{}' } }, { role: 'function', name: 'q' }],
  [
    { tool_calls: [{ id: 'a', type: 'custom', custom: { name: 'q', input: 'all' } }] },
    { role: 'tool', tool_call_id: 'a' },
  ],
])('pairs a result with %j', async (call, result) => {
  const { body } = await compact(
    [
      { role: 'assistant', ...call },
      { ...result, content: rows(20) },
    ],
    toon,
  );
  expect(body[1].content).toMatch(/^\[20\]\{/);
});

test('a reused id belongs to the latest call', async () => {
  const text = JSON.stringify(openai(['go', tool('q', rows(20)), tool('read_file', rows(20))])).replaceAll(
    'call_2',
    'call_1',
  );
  const results = resultsOf(JSON.parse((await compact(text, toon)).body));
  expect(results.map((result) => result === rows(20))).toEqual([false, true]);
});

test('a byte-order mark is dropped, and an empty history is a history', async () => {
  expect((await compact('\uFEFF[]')).body).toBe('[]');
  expect((await compact(anthropic([]))).body).toEqual(anthropic([]));
});

test.each([
  ['', 'not valid JSON: value expected, found the end at line 1, column 1'],
  ['{"messages": [\n  {"role": "user",}]}', 'not valid JSON: property name expected, found "}" at line 2, column 19'],
  ['// note\n[]', 'not valid JSON: invalid comment token, found "// note" at line 1, column 1'],
  ['['.repeat(100_000), 'nests more than 256 deep'],
  ['7', 'the input must be a request body or an array of messages, got 7'],
  ['{"prompt": "Once"}', 'a format that is not read: it has no array named messages, input or contents'],
  ['{"messages": [{"role": "user", "content": [{"text": "go"}]}]}', 'not read: it looks like Amazon Bedrock Converse'],
  ['[{"role": "user", "parts": [{"type": "text", "text": "go"}]}]', "not read: it looks like the AI SDK's UI messages"],
  ['[{"type": "human", "data": {}}]', "not read: it looks like LangChain's messages"],
  ['[null]', 'messages[0] must be an object, got null'],
  ['[{"role": "robot"}]', 'messages[0].role must be one of'],
  ['[{"role": "user"}]', 'messages[0].content must be text or an array of blocks, got nothing'],
  ['[{"role": "user", "content": [{"type": "text", "text": 1}]}]', 'messages[0].content[0].text must be text, got 1'],
  ['[{"role": "assistant", "tool_calls": [{"id": "a"}]}]', 'messages[0].tool_calls[0].function must be an object'],
  [
    '[{"role": "assistant", "function_call": {"name": "q"}}, {"role": "tool", "tool_call_id": "a", "content": "x"}]',
    'messages[1].tool_call_id must be that of an earlier tool call, got "a"',
  ],
])('refuses %.40j', async (text, message) => {
  await expect(compact(text)).rejects.toThrow(message);
});

test.each([
  [{ steps: ['shrink'] }, 'steps must be a list of reduce, toon, extract, summarize'],
  [{ steps: ['extract'] }, 'baseUrl must be the http(s) URL'],
  [{ steps: ['summarize'], baseUrl: 'http://127.0.0.1/v1' }, 'model must be the name of a model'],
  [{ markers: true }, 'markers must be on or off'],
  [{ tools: { q: 'database' } }, 'for "q", got "database"'],
  [{ keepLast: 0 }, 'keepLast must be a number of at least 1, got 0'],
])('refuses the options %j', (options, message) => {
  expect(() => compact([], options)).toThrow(message);
});

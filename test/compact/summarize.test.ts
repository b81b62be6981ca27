import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { notedId } from '../../src/compact/notes.js';
import { anthropic, expectValid, openai, prose, tool, user } from './bodies.js';
import { mockEndpoint } from './mock-endpoint.js';

const pages = (count) => Array.from({ length: count }, (_, at) => tool('docs', prose(50, `page${at}`)));

async function summarizer(answer = (_body, count) => `Summary number ${count}.`) {
  const { options, requests } = await mockEndpoint(answer);
  const who = user();
  const summarize = (body, more = {}) => who.compact(body, { ...options, steps: ['summarize'], ...more });
  return { ...who, requests, summarize };
}

const summariesOf = ({ messages }) => messages.filter(({ content }) => /Summary number/.test(content));

describe.each([openai, anthropic])('%o', (build) => {
  test('the middle becomes one summary, between the first user turn and the last messages', async () => {
    const { summarize, archive, requests } = await summarizer();
    const given = build(['Fix the cart.', ...pages(6)]);
    const { body } = await summarize(given);
    expectValid(body);
    const head = given.messages.findIndex(({ role }) => role === 'user') + 1;
    expect(body).toEqual({
      ...given,
      messages: [
        ...given.messages.slice(0, head),
        { role: 'assistant', content: expect.stringMatching(/^\[rclm: a summary.*\nSummary number 1\.\n/) },
        { role: 'user', content: '[rclm: the conversation goes on from here]' },
        ...given.messages.slice(-4),
      ],
    });
    expect(archive.get(notedId(body.messages[head].content))).toContain(prose(50, 'page3'));
    expect(requests[0].body.messages[1].content).toMatch(/^The task:\nFix the cart\./);
    expect(JSON.parse((await summarize(JSON.stringify(given, null, 2))).body)).toEqual(body);
  });

  test('the request under way stays word for word', async () => {
    const { summarize } = await summarizer();
    const { body } = await summarize(build(['Fix the cart.', ...pages(2), 'Now the tax, gently.', ...pages(4)]));
    expectValid(body);
    expect(body.messages.at(-5)).toEqual({ role: 'user', content: 'Now the tax, gently.' });
  });

  test('a summary is reused until enough is new, and then continued', async () => {
    const { summarize, requests } = await summarizer();
    const first = (await summarize(build(['go', ...pages(6)]))).body;
    const longer = (await summarize(build(['go', ...pages(9)]))).body;
    expect(longer.messages.slice(0, first.messages.length)).toEqual(first.messages);
    expect(requests).toHaveLength(1);

    const { body } = await summarize(build(['go', ...pages(20)]));
    expect(summariesOf(body)).toEqual([{ role: 'assistant', content: expect.stringContaining('number 2') }]);
    expect(requests[1].body.messages[1].content).toContain('Summary number 1.');
    expect(requests[1].body.messages[1].content).not.toContain('page3 ');
  });

  test('a body that holds a summary keeps it until enough is new', async () => {
    const { summarize, requests } = await summarizer();
    const { body } = await summarize(build(['go', ...pages(6)]));
    expect((await summarize(body)).body).toEqual(body);
    const more = build(['go', ...pages(20)]).messages.slice(-28);
    const next = (await summarize({ ...body, messages: [...body.messages, ...more] })).body;
    expectValid(next);
    expect(summariesOf(next)).toHaveLength(1);
    expect(requests[1].body.messages[1].content).toContain('Summary number 1.');
  });
});

test('a changed history does not get the old summary, but a moved cache mark does', async () => {
  const { summarize, requests } = await summarizer();
  const body = anthropic(['go', ...pages(6)]);
  await summarize(body);
  body.messages[2].content[0].cache_control = { type: 'ephemeral' };
  await summarize(body);
  expect(requests).toHaveLength(1);
  body.messages[2].content[0].content += 'One more line.';
  await summarize(body);
  expect(requests).toHaveLength(2);
});

test('a system message in the middle stays', async () => {
  const { summarize } = await summarizer();
  const body = openai(['go', ...pages(6)]);
  const rule = { role: 'system', content: 'Never push.' };
  body.messages.splice(4, 0, rule);
  const { messages } = (await summarize(body)).body;
  expect(messages.slice(2, 4)).toEqual([rule, ...summariesOf({ messages })]);
});

test('under signed thinking, the steps and thresholds that change earlier messages are skipped', async () => {
  const { summarize, requests } = await summarizer();
  const signed = anthropic(['go', ...pages(8)]);
  signed.messages[1].content.unshift({ type: 'thinking', thinking: 'Hm.', signature: 'c2ln' });
  for (const given of [signed, { ...anthropic(['go', ...pages(8)]), thinking: { type: 'adaptive' } }]) {
    const { body, steps } = await summarize(given, { steps: ['summarize', 'extract'], minMessages: 99 });
    expect(body).toEqual(given);
    expect(steps.map(({ step }) => step)).toEqual(['thresholds', 'summarize', 'extract']);
    for (const { detail } of steps) expect(detail).toContain('signed thinking');
  }
  expect(requests).toEqual([]);
});

test("a provider's compaction block stays, with all before it", async () => {
  const { summarize } = await summarizer();
  const given = anthropic(['go', ...pages(12)]);
  given.messages[5].content.unshift({ type: 'compaction', content: 'What happened so far.' });
  const { body } = await summarize(given);
  expect(body.messages.slice(0, 7)).toEqual(given.messages.slice(0, 7));
  expect(summariesOf(body)).toEqual([body.messages[7]]);
  expectValid(body);
});

test('a summary is written in the dialect of the body', async () => {
  const { summarize } = await summarizer();
  const contents = pages(8).flatMap(({ name, output }) => [
    { role: 'model', parts: [{ functionCall: { name, args: {} } }] },
    { role: 'user', parts: [{ functionResponse: { name, response: { output } } }] },
  ]);
  const gemini = (await summarize({ contents: [{ role: 'user', parts: [{ text: 'go' }] }, ...contents] })).body;
  expect(gemini.contents[1]).toEqual({ role: 'model', parts: [{ text: expect.stringContaining('a summary') }] });
  expect(gemini.contents.slice(3)).toEqual(contents.slice(-4));

  const items = pages(8).flatMap(({ name, output }, at) => [
    { type: 'reasoning', id: `r${at}`, summary: [] },
    { type: 'function_call', call_id: `c${at}`, name, arguments: '{}' },
    { type: 'function_call_output', call_id: `c${at}`, output },
  ]);
  const { input } = (await summarize({ input: [{ role: 'user', content: 'go' }, ...items] }, { keepLast: 2 })).body;
  expect(input[1]).toEqual({ role: 'assistant', content: expect.stringContaining('a summary') });
  expect(input.slice(3)).toEqual(items.slice(-3));
});

test('a long middle is read in windows', async () => {
  const { summarize, requests } = await summarizer();
  const { body } = await summarize(openai(['go', ...pages(12)]), { windowTokens: 3000 });
  expect(requests.length).toBeGreaterThan(1);
  expect(summariesOf(body)[0].content).toContain(`number ${requests.length}.`);
});

test.each([
  ['a short history', openai(['go', ...pages(2)]), 'the history has no middle'],
  ['a small middle', openai(['go', tool('a', 'ok'), ...pages(2)]), 'there are fewer than 500 tokens to summarize'],
])('%s stays', async (_name, body, detail) => {
  const { summarize } = await summarizer();
  expect(await summarize(body)).toEqual({ body, steps: [{ step: 'summarize', outcome: 'unchanged', detail }] });
});

test('a summary that is no smaller is undone', async () => {
  const { summarize } = await summarizer(() => prose(500));
  const body = openai(['go', ...pages(4)]);
  expect(await summarize(body)).toMatchObject({ body, steps: [{ outcome: 'undone' }] });
});

test('with markers off there is no recall note and no archive; what is stored is private', async () => {
  const { summarize, archive, home } = await summarizer();
  const { body } = await summarize(openai(['go', ...pages(6)]), { markers: 'off' });
  expect(summariesOf(body)[0].content).toMatch(/Summary number 1\.$/);
  expect(archive.size).toBe(0);
  const modes = readdirSync(home, { recursive: true }).map((name) => statSync(join(home, name)).mode & 0o777);
  expect(modes.toSorted()).toEqual([0o600, 0o700, 0o700]);
});

// The official SDKs stream a reply through the proxy, and their request arrives shortened.
import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import OpenAI from 'openai';
import { expect, test } from 'vitest';
import { fixture } from '../compact/bodies.js';
import { PROTOCOLS } from '../real-hosts/protocols.mjs';
import { BODIES } from '../wire/sdk-bodies.js';
import { serve, startUpstream } from './serving.js';

const openai = (base) => new OpenAI({ baseURL: `${base}/v1`, apiKey: 'dummy' });
const asked = { model: 'm', stream: true };
const STREAMS = {
  'Anthropic, a string': (baseURL, body) =>
    new Anthropic({ baseURL, apiKey: 'dummy' }).messages.create({ ...asked, max_tokens: 9, ...body }),
  'Chat Completions': (base, body) => openai(base).chat.completions.create({ ...asked, ...body }),
  'Responses, a function': (base, body) => openai(base).responses.create({ ...asked, ...body }),
  Gemini: (baseUrl, body) =>
    new GoogleGenAI({ apiKey: 'dummy', vertexai: false, httpOptions: { baseUrl } }).models.generateContentStream({
      model: 'm',
      ...body,
    }),
};

test.each(Object.entries(STREAMS))('%s', async (name, stream) => {
  const upstream = await startUpstream((response, { url }) => {
    const reply = PROTOCOLS.find(({ path }) => path.test(url)).reply({ id: '1', text: 'all green', tokens: 1 });
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(reply);
  });
  const { base } = await serve(['--upstream', upstream.url, '--markers']);
  const events = [];
  for await (const event of await stream(base, BODIES[name](fixture('pytest/pass-verbose')))) events.push(event);
  expect(JSON.stringify(events)).toContain('all green');
  expect(`${upstream.heard[0].body}`).toContain('rclm recall');
});

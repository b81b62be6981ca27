// For the command only: exact counts need the tokenizer.
import { countTokens } from '../report/count-tokens.js';
import { readRequest } from '../wire/read.js';

export interface Size {
  messages: number;
  bytes: number;
  /** Of what a model reads as text: the system prompt, tool definitions, messages, calls and results. */
  tokens: number;
}

/** `counts` holds the texts counted so far, most of which a compacted body repeats. */
export function measure(json: string, counts: Map<string, number>): Size {
  const body = JSON.parse(json);
  const { messages } = readRequest(body);
  const { system, instructions, systemInstruction, tools } = body.request ?? body;
  const texts = [
    ...[system, instructions, systemInstruction, tools].map((value) => JSON.stringify(value) ?? ''),
    ...messages.flatMap(({ text, calls, results }) => [
      text,
      ...calls.map(({ name, input }) => `${name} ${JSON.stringify(input)}`),
      ...results.map((result) => result.text),
    ]),
  ];
  let tokens = 0;
  for (const text of texts) {
    const count = counts.get(text) ?? countTokens(text);
    counts.set(text, count);
    tokens += count;
  }
  return { messages: messages.length, bytes: Buffer.byteLength(json), tokens };
}

// The four model APIs that the hosts speak: how to send a tool call or a text, and where a tool's result comes back.
const textOf = (content) => (typeof content === 'string' ? content : content.map((part) => part.text ?? '').join(''));
const named = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
const plain = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');

export const PROTOCOLS = [
  {
    path: /^\/v1\/messages(?:\?|$)/,
    result: ({ messages }, id) => {
      const block = messages.flatMap(({ content }) => content).find((part) => part.tool_use_id === id);
      return block && textOf(block.content);
    },
    reply: ({ id, tool, args, text, tokens }) =>
      named([
        {
          type: 'message_start',
          message: {
            id: `msg_${id}`,
            type: 'message',
            role: 'assistant',
            model: 'm',
            content: [],
            usage: { input_tokens: tokens, output_tokens: 1 },
          },
        },
        {
          type: 'content_block_start',
          index: 0,
          content_block: tool ? { type: 'tool_use', id, name: tool, input: {} } : { type: 'text', text: '' },
        },
        {
          type: 'content_block_delta',
          index: 0,
          delta: tool ? { type: 'input_json_delta', partial_json: JSON.stringify(args) } : { type: 'text_delta', text },
        },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 1 } },
        { type: 'message_stop' },
      ]),
  },
  {
    path: /^\/v1\/responses/,
    result: ({ input }, id) => {
      const item = input.find(({ call_id, output }) => call_id === id && output !== undefined);
      return item && textOf(item.output);
    },
    reply: ({ id, tool, args, text, tokens }) => {
      const usage = { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 };
      const call =
        typeof args === 'string'
          ? { type: 'custom_tool_call', input: args }
          : { type: 'function_call', arguments: JSON.stringify(args) };
      const item = tool
        ? { ...call, call_id: id, name: tool }
        : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] };
      return named([
        { type: 'response.output_item.done', item },
        { type: 'response.completed', response: { id: `resp_${id}`, usage } },
      ]);
    },
  },
  {
    path: /:streamGenerateContent/,
    result: ({ contents }) => {
      const response = contents.flatMap(({ parts }) => parts).findLast((part) => part.functionResponse)
        ?.functionResponse.response;
      return response && (response.output ?? `error: ${response.error}`);
    },
    reply: ({ tool, args, text }) =>
      plain([
        {
          candidates: [
            {
              content: { role: 'model', parts: [tool ? { functionCall: { name: tool, args } } : { text }] },
              finishReason: 'STOP',
            },
          ],
        },
      ]),
  },
  {
    path: /^\/v1\/chat\/completions/,
    result: ({ messages }, id) => {
      const message = messages.find(({ tool_call_id }) => tool_call_id === id);
      return message && textOf(message.content);
    },
    reply: (move) => `${plain([completion(move, 'chat.completion.chunk', 'delta')])}data: [DONE]\n\n`,
    whole: (move) => JSON.stringify(completion(move, 'chat.completion', 'message')),
  },
];

function completion({ id, tool, args, text, tokens }, object, field) {
  const call = { index: 0, id, type: 'function', function: { name: tool, arguments: JSON.stringify(args) } };
  const message = { role: 'assistant', ...(tool ? { tool_calls: [call] } : { content: text }) };
  const choices = [{ index: 0, [field]: message, finish_reason: tool ? 'tool_calls' : 'stop' }];
  const usage = { prompt_tokens: tokens, completion_tokens: 1, total_tokens: tokens + 1 };
  return { id, object, model: 'm', choices, usage };
}

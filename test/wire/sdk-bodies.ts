// One command and its output in every way that the official SDKs' types allow. `npm run typecheck` holds them to that.
import type Anthropic from '@anthropic-ai/sdk';
import type { Content } from '@google/genai';
import type { ModelMessage } from 'ai';
import type OpenAI from 'openai';

type AnthropicMessages = Anthropic.Beta.Messages.MessageCreateParams['messages'];
type ChatMessages = OpenAI.Chat.ChatCompletionMessageParam[];
type Items = OpenAI.Responses.ResponseInputItem[];
type AiOutput = Extract<Extract<ModelMessage, { role: 'tool' }>['content'][number], { type: 'tool-result' }>['output'];

const command = 'pytest -v';
const args = JSON.stringify({ command });
const go = { role: 'user', content: 'go' } as const;

const anthropic = (content: Anthropic.Beta.BetaToolResultBlockParam['content']): AnthropicMessages => [
  go,
  { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'bash', input: { command } }] },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content }] },
];

const chat = (call: OpenAI.Chat.ChatCompletionMessageToolCall, text: string): ChatMessages => [
  go,
  { role: 'assistant', tool_calls: [call] },
  { role: 'tool', tool_call_id: call.id, content: [{ type: 'text', text }] },
];

const gemini = (response: Record<string, unknown>, id?: string): Content[] => [
  { role: 'user', parts: [{ text: 'go' }] },
  { role: 'model', parts: [{ text: 'Hm.', thought: true }, { functionCall: { id, name: 'bash', args: { command } } }] },
  { parts: [{ functionResponse: { id, name: 'bash', response } }] },
];

const aiSdk = (output: AiOutput): ModelMessage[] => [
  go,
  { role: 'assistant', content: [{ type: 'tool-call', toolCallId: 'a', toolName: 'bash', input: { command } }] },
  { role: 'tool', content: [{ type: 'tool-result', toolCallId: 'a', toolName: 'bash', output }] },
];

const input = (...items: Items): { input: Items } => ({ input: [go, ...items] });

export const BODIES: Record<string, (text: string) => object> = {
  'Anthropic, a string': (text) => ({ messages: anthropic(text) }),
  'Anthropic, blocks': (text) =>
    anthropic([
      { type: 'tool_reference', tool_name: 'other' },
      { type: 'text', text },
    ]),
  'Chat Completions': (text) => ({
    messages: chat({ id: 'a', type: 'function', function: { name: 'bash', arguments: args } }, text),
  }),
  'Chat Completions, a custom tool': (text) =>
    chat({ id: 'a', type: 'custom', custom: { name: 'bash', input: command } }, text),
  'Responses, a function': (text) =>
    input(
      { type: 'item_reference', id: 'earlier' },
      { type: 'reasoning', id: 'r', summary: [], encrypted_content: 'c2ln' },
      { type: 'function_call', call_id: 'a', name: 'bash', arguments: args },
      { type: 'function_call_output', call_id: 'a', output: text },
    ),
  'Responses, a custom tool in a bare list': (text) =>
    input(
      { type: 'custom_tool_call', call_id: 'a', name: 'bash', input: command },
      { type: 'custom_tool_call_output', call_id: 'a', output: [{ type: 'input_text', text }] },
    ).input,
  'Responses, the local shell': (output) =>
    input(
      {
        type: 'local_shell_call',
        id: 'item',
        call_id: 'a',
        status: 'completed',
        action: { type: 'exec', command: ['bash', '-lc', command], env: {} },
      },
      { type: 'local_shell_call_output', id: 'a', output },
    ),
  'Responses, the shell': (stdout) =>
    input(
      { type: 'shell_call', call_id: 'a', action: { commands: [command] } },
      {
        type: 'shell_call_output',
        call_id: 'a',
        output: [{ stdout, stderr: '', outcome: { type: 'exit', exit_code: 0 } }],
      },
    ),
  Gemini: (output) => ({ contents: gemini({ output }, 'a') }),
  'Gemini, wrapped and with no ids': (result) => ({ model: 'm', request: { contents: gemini({ result }) } }),
  'Gemini, a process in a bare list': (stdout) => gemini({ stdout, exit_code: 0 }),
  'AI SDK, text': (value) => aiSdk({ type: 'text', value }),
  'AI SDK, content': (text) => ({ messages: aiSdk({ type: 'content', value: [{ type: 'text', text }] }) }),
  'AI SDK, a process': (stdout) => ({ prompt: aiSdk({ type: 'json', value: { stdout, stderr: '', exitCode: 0 } }) }),
};

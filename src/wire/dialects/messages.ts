// OpenAI Chat Completions, Anthropic Messages and the Vercel AI SDK. All three are lists of roles with content, and
// a history with no tool call could be in any of them. Their ways to call a tool never clash.
import type { Dialect } from '../dialect.js';
import type { Field } from '../field.js';
import { type Reading, textsIn } from '../reading.js';
import { readAiSdkPart } from './ai-sdk.js';
import { readAnthropicBlock } from './anthropic.js';
import { readChatCalls, readChatResult } from './chat-completions.js';

const ROLES = ['system', 'developer', 'user', 'assistant', 'tool', 'function'];

export const messages: Dialect = {
  listIn(body) {
    if (Array.isArray(body.value)) return body;
    const key = ['messages', 'prompt'].find((name) => Array.isArray(body.peek(name)));
    return key === undefined ? undefined : body.get(key);
  },
  read,
  toolsIn: (body) => [body.peek('tools'), body.peek('functions')],
  say: (role, content) => ({ role, content }),
};

function read(message: Field, reading: Reading): void {
  const role = message.get('role');
  if (!ROLES.includes(role.value as string)) role.refuse(`one of ${ROLES.join(', ')}`);
  reading.message.role = role.text();
  if (readChatResult(message, reading)) return;

  const content = message.get('content');
  if (role.value === 'user' && !content.exists) content.refuse('text or an array of blocks');
  const texts = textsIn(content, (type, block) => {
    const isToolUse = readAnthropicBlock(type, block, reading) || readAiSdkPart(type, block, reading);
    if (!isToolUse) reading.message.attachments.push(type);
  });
  for (const { text } of texts) reading.addText(text);
  readChatCalls(message, reading);
}

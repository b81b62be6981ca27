// Gemini's generateContent, and the form for a Google login, which wraps the same body in `request`.
import { type Dialect, isListWith } from '../dialect.js';
import { type Field, isObject } from '../field.js';
import { processTexts } from '../process-result.js';
import { type Found, foundAt, type Reading } from '../reading.js';

/** A response is any object. These are the names under which the SDKs and their guides put a text. */
const TEXT_FIELDS = ['output', 'error', 'result', 'content'];

export const generateContent: Dialect = {
  listIn(body) {
    if (Array.isArray(body.peek('contents'))) return body.get('contents');
    if (Array.isArray(body.peek('request', 'contents'))) return body.get('request').get('contents');
    return isListWith(body, ({ parts, content }) => Array.isArray(parts) && content === undefined) ? body : undefined;
  },
  read,
  toolsIn: (body) => [body.peek('tools'), body.peek('request', 'tools'), body.peek('config', 'tools')],
  say: (role, text) => ({ role: role === 'assistant' ? 'model' : role, parts: [{ text }] }),
};

function read(content: Field, reading: Reading): void {
  const { message } = reading;
  message.role = content.get('role').value === 'model' ? 'assistant' : 'user';
  // The REST API takes a lone part in place of a list.
  const parts = content.get('parts');
  for (const part of isObject(parts.value) ? [parts] : parts.items()) {
    const call = either(part, 'functionCall', 'function_call');
    const response = either(part, 'functionResponse', 'function_response');
    if (either(part, 'thoughtSignature', 'thought_signature').exists) message.isSigned = true;

    if (call.exists) {
      const facts = { inOrder: !call.peek('id') };
      reading.addCall(idOf(call).text(), { name: call.get('name').text(), input: call.peek('args') }, facts);
    } else if (response.exists) {
      const fields = response.get('response');
      reading.addResult(idOf(response), responseTexts(fields), Boolean(fields.peek('error')));
    } else if (part.peek('text') !== undefined && !part.peek('thought')) reading.addText(part.get('text').text());
    else message.attachments.push(part.peek('thought') ? 'thinking' : Object.keys(Object(part.value)).join(' '));
  }
}

/** The API takes each name in two spellings. */
const either = (holder: Field, camel: string, snake: string): Field => holder.get(holder.peek(snake) ? snake : camel);

const idOf = (holder: Field): Field => holder.get(holder.peek('id') ? 'id' : 'name');

function responseTexts(response: Field): Found[] {
  const printed = processTexts(response);
  if (printed.length > 0) return printed;
  return TEXT_FIELDS.filter((name) => typeof response.peek(name) === 'string').map((name) =>
    foundAt(response.get(name)),
  );
}

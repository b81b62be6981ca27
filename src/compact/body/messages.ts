// Reads the messages of an OpenAI Chat Completions or Anthropic Messages body. Their fields never clash, so one reader
// serves both.
import { type Fields, isFields } from '../../hosts/transcripts/json.js';
import { UsageError } from '../../usage-error.js';
import type { Path } from './json-text.js';

export interface ToolCall {
  name: string;
  input: unknown;
}

/** One block of text in a tool's result. */
export interface ResultText {
  /** Where the text is, from its message. */
  path: Path;
  text: string;
  call: ToolCall;
  failed: boolean;
  /** The result has other blocks of text too. */
  partial: boolean;
}

export interface Message {
  role: string;
  /** What it says, without its calls and results. */
  text: string;
  /** The types of its blocks that are not text, calls or results: images, thinking and the like. */
  attachments: string[];
  calls: ToolCall[];
  results: ResultText[];
  /** The earliest message that holds a call which this one answers. */
  answers?: number;
}

/** By id. Some servers reuse ids, so the latest call wins. */
type Calls = Map<string, ToolCall & { message: number }>;

const ROLES = ['system', 'developer', 'user', 'assistant', 'tool', 'function'];

export const messagesPath = (body: unknown): Path => (Array.isArray(body) ? [] : ['messages']);

/** Throws an error that names the place where the body is not one. */
export function readMessages(body: unknown): Message[] {
  if (!Array.isArray(body) && !isFields(body)) refuse(['the input'], 'a request body or an array of messages', body);
  const messages = Array.isArray(body) ? body : body.messages;
  if (!Array.isArray(messages))
    refuse(['messages'], 'the array of a Chat Completions or Anthropic Messages body', messages);
  const calls: Calls = new Map();
  return Array.from(messages, (message, index) => readMessage(message, index, calls));
}

function readMessage(given: unknown, index: number, calls: Calls): Message {
  const place = (...path: Path): Path => ['messages', index, ...path];
  const fields = objectAt(place(), given);
  const { role } = fields;
  if (typeof role !== 'string' || !ROLES.includes(role)) refuse(place('role'), `one of ${ROLES.join(', ')}`, role);
  const message: Message = { role, text: '', attachments: [], calls: [], results: [] };

  const addCall = (id: string, call: ToolCall): void => {
    message.calls.push(call);
    calls.set(id, { ...call, message: index });
  };
  const pair = (holder: Fields, path: Path, key: string): ToolCall => {
    const call = calls.get(textAt(place(...path, key), holder[key]));
    if (!call) refuse(place(...path, key), 'that of an earlier tool call', holder[key]);
    message.answers = Math.min(message.answers ?? index, call.message);
    return call;
  };
  const readContent = (holder: Fields, path: Path): Pick<ResultText, 'path' | 'text'>[] => {
    const { content } = holder;
    if (typeof content === 'string') return [{ path: [...path, 'content'], text: content }];
    return listAt(place(...path, 'content'), content, 'text or an array of blocks').flatMap((item, at) => {
      const blockPath = [...path, 'content', at];
      const block = objectAt(place(...blockPath), item);
      const textOf = (key: string): string => textAt(place(...blockPath, key), block[key]);
      const type = textOf('type');
      if (type === 'text') return [{ path: [...blockPath, 'text'], text: textOf('text') }];
      if (holder !== fields) message.attachments.push(type);
      else if (type === 'tool_result') addResult(block, blockPath, 'tool_use_id');
      else if (type.endsWith('tool_use')) addCall(textOf('id'), { name: textOf('name'), input: block.input });
      else {
        // The results of a provider's own tools are signed or typed: they are paired, never changed.
        if (type.endsWith('_tool_result') && 'tool_use_id' in block) pair(block, blockPath, 'tool_use_id');
        message.attachments.push(type);
      }
      return [];
    });
  };
  const addResult = (holder: Fields, path: Path, key: string): void => {
    const call = pair(holder, path, key);
    const texts = readContent(holder, path);
    for (const text of texts)
      message.results.push({ ...text, call, failed: holder.is_error === true, partial: texts.length > 1 });
  };

  if (role === 'tool' || role === 'function') addResult(fields, [], role === 'tool' ? 'tool_call_id' : 'name');
  else if (role !== 'assistant' && fields.content == null)
    refuse(place('content'), 'text or an array of blocks', fields.content);
  else
    message.text = readContent(fields, [])
      .map(({ text }) => text)
      .join('\n');

  for (const [at, item] of listAt(place('tool_calls'), fields.tool_calls, 'an array').entries()) {
    const call = objectAt(place('tool_calls', at), item);
    const key = call.type === 'custom' ? 'custom' : 'function';
    addCall(textAt(place('tool_calls', at, 'id'), call.id), readFunction(place('tool_calls', at, key), call[key]));
  }
  if (fields.function_call != null) {
    const call = readFunction(place('function_call'), fields.function_call);
    addCall(call.name, call);
  }
  return message;
}

function readFunction(place: Path, given: unknown): ToolCall {
  const fields = objectAt(place, given);
  const name = textAt([...place, 'name'], fields.name);
  const input = fields.arguments ?? fields.input;
  try {
    return { name, input: typeof input === 'string' ? JSON.parse(input) : input };
  } catch {
    // Custom tools take free text, and models do write broken arguments.
    return { name, input };
  }
}

const objectAt = (place: Path, value: unknown): Fields => (isFields(value) ? value : refuse(place, 'an object', value));

const textAt = (place: Path, value: unknown): string =>
  typeof value === 'string' ? value : refuse(place, 'text', value);

const listAt = (place: Path, value: unknown, what: string): unknown[] =>
  value == null ? [] : Array.isArray(value) ? value : refuse(place, what, value);

function refuse([root, ...keys]: Path, what: string, value: unknown): never {
  const place = keys.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('');
  throw new UsageError(`${root}${place} must be ${what}, got ${describe(value)}`);
}

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 80));
  if (Array.isArray(value)) return 'an array';
  return isFields(value) ? 'an object' : value === undefined ? 'nothing' : String(value);
}

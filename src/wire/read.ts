import { UsageError } from '../usage-error.js';
import { generateContent } from './dialects/generate-content.js';
import { messages } from './dialects/messages.js';
import { responses } from './dialects/responses.js';
import { Field, isObject } from './field.js';
import { Reading } from './reading.js';
import type { Request } from './request.js';

/** The paths of the requests that hold a history for the model to answer. */
export const MODEL_PATH =
  /(?:\/(?:messages|chat\/completions|responses)|:(?:stream)?(?:generateContent|rawPredict))\/?$/i;

/** `messages` takes any bare list, so it comes last. */
const DIALECTS = [responses, generateContent, messages];
const DIALECT_NAMES =
  'Anthropic Messages, OpenAI Chat Completions and Responses, Gemini, and the model messages of the Vercel AI SDK';

/** Lists that look like one of the dialects at first, each with what gives it away in a message. */
const LOOK_ALIKES: [name: string, matches: (message: Field) => boolean][] = [
  ['Amazon Bedrock Converse', (message) => firstOf(message, 'content', (block) => !('type' in block))],
  ["the AI SDK's UI messages", (message) => firstOf(message, 'parts', (part) => 'type' in part)],
  ["LangChain's messages", (message) => message.peek('lc') !== undefined || message.peek('type') === 'human'],
];

/** Reads a request body or a bare list of messages. Throws for a format that is not read, and says so. */
export function readRequest(value: unknown): Request {
  const body = new Field(value);
  if (!isObject(value) && !Array.isArray(value)) body.refuse('a request body or an array of messages');
  const dialect = DIALECTS.find((candidate) => candidate.listIn(body));
  const list = dialect?.listIn(body);
  if (!dialect || !list) throw notRead('it has no array named messages, input or contents');
  const items = list.items();
  const lookAlike = LOOK_ALIKES.find(([, matches]) => items[0] && matches(items[0]));
  if (lookAlike) throw notRead(`it looks like ${lookAlike[0]}`);

  const reading = new Reading();
  const faults: Error[] = [];
  for (const item of items) {
    reading.open(item);
    try {
      dialect.read(item, reading);
    } catch (error) {
      faults.push(error as Error);
    }
  }
  return {
    path: list.path,
    messages: reading.messages,
    tools: toolNames(dialect.toolsIn(body, list)),
    mayForget: mayForget(body),
    signsThinking: asksToThink(body) || reading.messages.some(({ isSigned }) => isSigned),
    faults,
    say: dialect.say,
  };
}

const notRead = (why: string): Error =>
  new UsageError(`the input is in a format that is not read: ${why}. rclm reads ${DIALECT_NAMES}`);

function firstOf(message: Field, key: string, matches: (item: object) => boolean): boolean {
  const first = message.peek(key, '0');
  return isObject(first) && Object.keys(first).length > 0 && matches(first);
}

/** Tools may stand in groups. One that the provider defines, such as `{"type": "shell"}`, goes by its type. */
function toolNames(declared: unknown): string[] {
  if (Array.isArray(declared)) return declared.flatMap(toolNames);
  if (!isObject(declared)) return [];
  const { tools, functionDeclarations, function_declarations, function: inner, custom, name, type } = declared;
  const group = tools ?? functionDeclarations ?? function_declarations ?? inner ?? custom;
  return group ? toolNames(group) : [String(name ?? type)];
}

function mayForget(body: Field): boolean {
  if (body.peek('truncation') === 'auto') return true;
  if (!body.peek('context_management')) return false;
  // Claude Code asks for this edit in every request, and it leaves the results alone.
  const clearsThinking = (edit: unknown): boolean => String(Object(edit).type).startsWith('clear_thinking');
  const edits = body.peek('context_management', 'edits');
  return !(Array.isArray(edits) && edits.length > 0 && edits.every(clearsThinking));
}

const asksToThink = (body: Field): boolean => (body.peek('thinking', 'type') ?? 'disabled') !== 'disabled';

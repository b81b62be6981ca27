// OpenAI's Responses API. Each item of the input counts as a message.
import { type Dialect, isListWith } from '../dialect.js';
import { Field } from '../field.js';
import { processTexts } from '../process-result.js';
import { freeTextCall, functionCall, isByProgram, type Reading, resultTexts } from '../reading.js';
import type { ToolCall } from '../request.js';

const CALLS = new Map<string, (item: Field) => ToolCall>([
  ['function_call', functionCall],
  ['custom_tool_call', freeTextCall],
  ['local_shell_call', (item) => ({ name: 'local_shell', input: item.peek('action') })],
  ['shell_call', (item) => ({ name: 'shell', input: { command: commandsOf(item).join('\n') } })],
  ['apply_patch_call', (item) => ({ name: 'apply_patch', input: item.peek('operation') })],
]);
const OWN_TYPES = /_call(?:_output)?$|^(?:reasoning|compaction|item_reference|additional_tools)$/;
/** Items with no role that the model did not write. */
const CLIENT_TYPES = /_output$|_response$|_trigger$|^item_reference$/;

export const responses: Dialect = {
  listIn(body) {
    const input = body.peek('input');
    if (Array.isArray(input)) return body.get('input');
    if (typeof input === 'string') return new Field([], body, 'input');
    return isListWith(body, ({ type }) => OWN_TYPES.test(String(type))) ? body : undefined;
  },
  read,
  // Codex's code mode declares its tools in an item.
  toolsIn: (body, list) => [body.peek('tools'), list.items().map((item) => item.peek('tools'))],
  say: (role, content) => ({ role, content }),
};

function read(item: Field, reading: Reading): void {
  const { message } = reading;
  const role = item.get('role');
  const type = String(item.peek('type') ?? (role.exists ? 'message' : 'item_reference'));
  const writer = CLIENT_TYPES.test(type) ? 'tool' : 'assistant';
  message.role = role.exists ? role.text() : writer;
  message.compacts = type === 'compaction' || type === 'compaction_summary';
  message.isSigned = Boolean(item.peek('encrypted_content')) && !message.compacts;
  if (type === 'item_reference') reading.addReference();

  const readCall = CALLS.get(type);
  if (readCall) reading.addCall(idOf(item).text(), readCall(item), { byProgram: isByProgram(item) });
  else if (CALLS.has(type.replace(/_output$/, ''))) readOutput(type, item, reading);
  else if (type === 'message') for (const { text } of resultTexts(item.get('content'), reading)) reading.addText(text);
  else message.attachments.push(type);
}

function readOutput(type: string, item: Field, reading: Reading): void {
  const output = item.get('output');
  const texts =
    type === 'shell_call_output' ? output.items().flatMap((run) => processTexts(run)) : resultTexts(output, reading);
  reading.addResult(idOf(item), isByProgram(item) ? [] : texts, item.peek('status') === 'failed');
}

/** The output of `local_shell` has its call's id as its own. */
const idOf = (item: Field): Field => item.get(item.peek('call_id') || !item.peek('id') ? 'call_id' : 'id');

const commandsOf = (item: Field): string[] =>
  item
    .get('action')
    .get('commands')
    .items()
    .map((command) => command.text());

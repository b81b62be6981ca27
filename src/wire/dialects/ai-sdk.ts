import type { Field } from '../field.js';
import { processTexts } from '../process-result.js';
import { type Found, foundAt, type Reading, resultTexts } from '../reading.js';

/** Parsing the body may have rounded such a number, so its value must not be written out again. */
const MAY_BE_ROUNDED = /[:,[]-?\d{16}|\de\+\d/;

/** Reads a part of a model message of the Vercel AI SDK. True if it was a tool call or a result. */
export function readAiSdkPart(type: string, part: Field, reading: Reading): boolean {
  const options = JSON.stringify(part.peek('providerOptions')) ?? '';
  if (/"(?:signature|redactedData|thoughtSignature|reasoningEncryptedContent)":"/.test(options))
    reading.message.isSigned = true;
  if (part.peek('providerOptions', 'anthropic', 'type') === 'compaction') reading.message.compacts = true;

  if (type === 'tool-call') {
    const call = { name: part.get('toolName').text(), input: part.peek('input') ?? part.peek('args') };
    const byProgram = /"caller":\{"type":"(?!direct")/.test(options);
    reading.addCall(part.get('toolCallId').text(), call, { byProgram });
    return true;
  }
  if (type !== 'tool-result') return false;
  // A result in the model's own message is that of a tool which the provider ran.
  const texts = reading.message.role === 'tool' ? outputTexts(part, reading) : [];
  reading.addResult(part.get('toolCallId'), texts, String(part.peek('output', 'type')).startsWith('error-'));
  return true;
}

function outputTexts(part: Field, reading: Reading): Found[] {
  const output = part.get('output');
  const value = output.exists ? output.get('value') : part.get('result');
  if (typeof value.value === 'string') return [foundAt(value)];
  const type = output.peek('type');
  if (type === 'content') return resultTexts(value, reading);
  const printed = processTexts(value);
  if (printed.length > 0 || type !== 'json') return printed;

  // The model reads a value as its JSON text, so a shorter text can stand for it.
  const text = JSON.stringify(value.value) ?? '';
  const wrap = (shorter: string): unknown => ({ ...Object(output.value), type: 'text', value: shorter });
  return MAY_BE_ROUNDED.test(text) ? [] : [{ field: output, text, wrap }];
}

import { printParseErrorCode, visit } from 'jsonc-parser';
import { isFields, parseJson } from './json.js';

const MAX_KEYS = 6;
const MAX_KEYS_LENGTH = 120;

/** What a file seems to be, when no format recognises it. */
export function describeUnknown(content: string): string {
  if (content.includes('\0')) return 'not UTF-8 text';
  const value = parseJson(content) ?? parseJson(content.trimStart().split('\n', 1)[0] ?? '');
  if (Array.isArray(value)) return 'a JSON array, where one record to a line is expected';
  if (!isFields(value)) return `not a JSON object${firstSyntaxError(content.replace(/^\ufeff/, ''))}`;
  return `JSON with the keys ${JSON.stringify(Object.keys(value).slice(0, MAX_KEYS)).slice(0, MAX_KEYS_LENGTH)}`;
}

function firstSyntaxError(content: string): string {
  let found = '';
  const onError = (code: number, _offset: number, _length: number, line: number): never => {
    found = ` (${printParseErrorCode(code)} in line ${line + 1})`;
    throw new Error('the first error is enough');
  };
  try {
    visit(content, { onError }, { disallowComments: true });
  } catch {}
  return found;
}

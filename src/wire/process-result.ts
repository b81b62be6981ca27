// `{"stdout": "…", "stderr": "…", "exit_code": 0}`, as a process's result is serialized in most languages.
import { type Field, isObject } from './field.js';
import { type Found, foundAt } from './reading.js';

const STATUS_FIELD = /^(?:exit_?(?:code|status)|return_?code|code|status)$/i;
const OUTPUT_FIELDS = ['stdout', 'stderr', 'output'];

/** What the process printed. Empty when the value is no such result. */
export function processTexts(result: Field, outputFields = OUTPUT_FIELDS): Found[] {
  if (!isObject(result.value)) return [];
  const holders = [result.value, result.peek('outcome'), result.peek('metadata')];
  const exit = holders
    .flatMap((holder) => Object.entries(isObject(holder) ? holder : {}))
    .find(([name, value]) => STATUS_FIELD.test(name) && Number.isInteger(value))?.[1] as number | undefined;
  if (exit === undefined && !('stdout' in result.value)) return [];
  return outputFields
    .map((name) => result.get(name))
    .filter(({ value }) => typeof value === 'string' && value !== '')
    .map((field) => ({ ...foundAt(field), exit }));
}

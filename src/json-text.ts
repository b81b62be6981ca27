// JSON as a tree with positions, for code that edits the text itself and so keeps every other byte.
import { type Node, type ParseError, type ParseOptions, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { attempt } from './attempt.js';

export type Path = readonly (string | number)[];

/** Far above any real request or settings file. The parser recurses. */
const MAX_NESTING = 256;
const STRICT: ParseOptions = { disallowComments: true };
const QUOTED_LENGTH = 40;

export function parseJsonTree(text: string, options = STRICT): Node {
  checkJson(text, options);
  return parseTree(text, [], options) as Node;
}

/** Throws an error that names the line and column of the first fault. */
export function checkJson(text: string, options = STRICT): void {
  let depth = 0;
  const refuse = (what: string, line: number, column: number): never => {
    throw new Error(`not valid JSON: ${what} at line ${line + 1}, column ${column + 1}`);
  };
  const enter = (_offset: number, _length: number, line: number, column: number): void => {
    if (++depth > MAX_NESTING) refuse(`it nests more than ${MAX_NESTING} deep`, line, column);
  };
  const leave = (): void => void depth--;
  const onError = (code: ParseError['error'], offset: number, length: number, line: number, column: number): void => {
    const fault = printParseErrorCode(code)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    const found = length > 0 ? JSON.stringify(text.slice(offset, offset + Math.min(length, QUOTED_LENGTH))) : 'the end';
    refuse(`${fault}, found ${found}`, line, column);
  };
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError }, options);
}

/** The tree of a tool's output, when that is one JSON object or array. */
export const jsonTreeOf = (output: string): Node | undefined =>
  /^\s*[[{]/.test(output) ? attempt(() => parseJsonTree(output)) : undefined;

export const sourceOf = (text: string, { offset, length }: Node): string => text.slice(offset, offset + length);

// Finds the command and its output in Codex's shell tools, and in code mode, where a script calls them.

import type { Call } from '../../model/call.js';
import { type Frame, unframed } from '../frames.js';
import { splitHeader } from '../transcripts/format.js';
import { fields, parseJson, wholeNumber } from '../transcripts/json.js';
import { commandsOf, readScript } from './script/read.js';

const HEADER = /^(?:Chunk ID: |Exit code: |Wall time|Script (?:completed|failed|running))(?:.*\n){1,6}?Output:(?:\n|$)/;

/** A script counts as a shell call only when what it prints is the output of its one command. */
export function classifyScript(source: string): Pick<Call, 'kind' | 'command' | 'commands'> {
  const script = readScript(source);
  const { calls, startsWithOutput } = script;
  if (calls.length > 0 && calls.every(({ tool }) => tool === 'apply_patch')) return { kind: 'edit' };
  const commands = commandsOf(script);
  const [command] = commands;
  const isShellCall = calls.length === 1 && command !== undefined && startsWithOutput;
  return isShellCall ? { kind: 'shell', command } : { kind: 'other', commands };
}

export const codexHeader = (whole: string): Frame =>
  splitHeader(whole, HEADER, /(?:Exit code:|with code) (-?\d+)/) ?? unframed(whole);

export function unframeCodex(whole: string): Frame {
  const frame = codexHeader(whole);
  // "Script completed" says nothing of the command inside, whose status shows only in a printed result object.
  const isObject = frame.body.startsWith(frame.head === '' ? '{"output":' : '{"chunk_id":');
  const { output, exit_code, metadata, ...rest } = fields(isObject ? parseJson(frame.body) : undefined);
  if (typeof output !== 'string') return frame;
  const exit = wholeNumber(exit_code ?? fields(metadata).exit_code);
  return { head: frame.head, body: output, tail: JSON.stringify({ ...rest, exit_code, metadata }), exit };
}

const idsIn = (source: string, pattern: RegExp): string[] =>
  Array.from(source.matchAll(pattern), ([, space = '', id]) => `${space.toLowerCase()} ${id}`);

/** The processes and script cells that a call asks about. */
export const polledIds = (input: string): string[] => idsIn(input, /\b(session|cell)_id"?: ?"?(\d+)/g);

/** Those that a result says are still running. */
export const runningIds = (result: string): string[] =>
  idsIn(result.slice(0, 300), /\b(session|cell)(?: ID |_id":)(\d+)/g);

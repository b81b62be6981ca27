// What kind of call a tool's result answers, and so what may be done to it.

import { habitsOfTool } from '../hosts/all.js';
import { classifyTool } from '../hosts/transcripts/tool-kinds.js';
import type { Call, CallKind } from '../model/call.js';
import { printsSource } from '../model/part.js';
import { planLine } from '../plan/plan.js';
import { isJson, STRING } from '../readers/json/tree.js';
import type { Settings } from '../settings/settings.js';
import type { ToolCall } from '../wire/request.js';

/** A call whose kind is absent when neither rclm nor the caller knows the tool. */
export interface KnownCall extends Omit<Call, 'kind'> {
  kind?: CallKind;
}

/** Words in a tool's name, and in its arguments' names, which suggest that it returns a file. */
const READING_WORD = /(?:^|_)(?:read|cat|view|open|file|source|blob|diff|patch)(?:_|$)/;
const FILE_WORD = /(?:^|_)(?:path|file|filename|filepath)s?(?:_|$)/;
const STRINGS = new RegExp(STRING, 'g');
const DIFF = /^(?:diff --git |@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@)/m;

export function identify({ name, input, isFreeText }: ToolCall, tools: ReadonlyMap<string, CallKind>): KnownCall {
  const call = { tool: name, input };
  const named = tools.get(name);
  if (named && named !== 'shell') return { ...call, kind: named };
  const { kind, command } = classifyTool(named ? 'shell' : name, isFreeText ? { command: input } : input);
  if (kind !== 'other') return { ...call, kind, command };
  if (named) {
    // The line of the caller's own shell tool is its only text argument, whatever that is called.
    const texts = (typeof input === 'string' ? [input] : Object.values(Object(input))).filter(
      (value) => typeof value === 'string',
    );
    return texts.length === 1 ? { ...call, kind: 'shell', command: texts[0] } : { ...call, kind: 'read' };
  }
  const namesFile = typeof input === 'object' && Object.keys(input ?? {}).some((key) => FILE_WORD.test(snakeCase(key)));
  return namesFile || READING_WORD.test(snakeCase(name)) ? { ...call, kind: 'read' } : call;
}

const snakeCase = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z]/g, '_').toLowerCase();

/** The call as the pipeline sees it. An unknown tool's text may be source, so unless it is data it counts as a read. */
export function callFor(call: KnownCall, text: string): Call {
  return { ...call, habits: habitsOfTool(call.tool), kind: call.kind ?? (isData(text) ? 'other' : 'read') };
}

/** JSON that is more than a wrapper around text of several lines, as `{"source": "…"}` is. */
function isData(text: string): boolean {
  if (!/^\s*[[{]/.test(text) || !isJson(text)) return false;
  const passages = (text.match(STRINGS) ?? []).filter((string) => string.includes('\\n'));
  return passages.reduce((length, passage) => length + passage.length, 0) <= text.length / 2;
}

/** Whether the text may be a file or a diff, or is exact by the user's settings. */
export function isExact({ kind, command = '' }: KnownCall, text: string, settings: Settings): boolean {
  if (kind === 'read' || kind === 'edit' || DIFF.test(text)) return true;
  if (kind !== 'shell') return false;
  const { exactBecause, parts, mode } = planLine(command, settings);
  return exactBecause !== undefined || mode === 'off' || parts.some(printsSource);
}

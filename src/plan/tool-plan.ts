// Plans for calls that are not shell lines: a host's own search and list tools, scripts, and MCP tools.

import type { Call } from '../model/call.js';
import type { Part } from '../model/part.js';
import type { Plan } from '../model/plan.js';
import type { OutputType } from '../model/rule.js';
import type { Settings } from '../settings/settings.js';
import { planLine } from './plan.js';

const MAY_READ = /read|file|content|view|cat\b|blob|source|skill/i;

/** The named text argument of a call, whatever its letter case. */
export function argumentOf({ input }: Call, name: RegExp): string | undefined {
  const entries = typeof input === 'object' && input !== null ? Object.entries(input) : [];
  return entries.find(([key, value]) => name.test(key) && typeof value === 'string')?.[1];
}

export function planToolCall(call: Call, settings: Settings): Plan {
  const { kind, tool = '', commands = [] } = call;
  const only = (output: OutputType, ...words: string[]): Plan => {
    const part: Part = { argv: [tool, ...words], output, wrapperRules: [], finishes: true, unattended: true };
    const exactBecause = output === 'read' ? 'the tool may print a file' : undefined;
    return { parts: [part], exactBecause, finishes: true, unattended: true, hidesStatus: true, family: kind };
  };
  if (kind === 'search') return only('search', argumentOf(call, /^(?:pattern|query)$/i) ?? '');
  if (kind === 'list') return only('listing');
  if (kind !== 'other' || MAY_READ.test(tool)) return only('read');

  if (commands.length === 0) return only('answer');
  // A command that the script computes may print anything, so only a CI log can be told from a file.
  if (commands.includes(undefined)) return { ...only('log'), parts: [...only('read').parts, ...only('log').parts] };
  // The script decides what is printed and in which order, and may add text of its own.
  const plan = planLine(commands.join('\n'), settings);
  return {
    ...plan,
    family: kind,
    parts: [...plan.parts.map((part) => ({ ...part, unordered: true })), ...only('answer').parts],
  };
}

// From a tool's name and arguments to the kind of call that it is.
import { quote } from 'shell-quote';
import type { Call, CallKind } from '../model/call.js';

/** A host's names for its tools, by kind. Letter case does not count. */
export type ToolNames = Partial<Record<Exclude<CallKind, 'other'>, readonly string[]>>;

/** One tool that reads or edits, as its `command` argument says. */
const TEXT_EDITOR = /^str_replace_(?:based_edit_tool|editor)$/;

/** The kind of a call and, for a shell, its line. `input` is the arguments as an object. */
export function classifyAmong(tools: ToolNames, tool: string, input: unknown): Pick<Call, 'kind' | 'command'> {
  const { command, cmd, CommandLine } = Object(input);
  if (TEXT_EDITOR.test(tool)) return { kind: command === 'view' ? 'read' : 'edit' };
  const kind = kindAmong(tools, tool) ?? 'other';
  if (kind !== 'shell') return { kind };
  const line = shellLine(command ?? cmd ?? CommandLine);
  return line === undefined ? { kind: 'other' } : { kind, command: line };
}

export function kindAmong(tools: ToolNames, tool: string): CallKind | undefined {
  const wanted = tool.toLowerCase();
  const found = Object.entries(tools).find(([, names]) => names.some((name) => name.toLowerCase() === wanted));
  return found?.[0] as CallKind | undefined;
}

function shellLine(given: unknown): string | undefined {
  if (typeof given === 'string') return given;
  if (!Array.isArray(given) || !given.every((word) => typeof word === 'string')) return undefined;
  const [program = '', flag = '', line] = given;
  return given.length === 3 && /(?:^|\/)(?:ba|z)?sh$/.test(program) && /^-l?c$/.test(flag) ? line : quote(given);
}

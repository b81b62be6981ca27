// What one call says about the task. No model is asked: it all comes from the call's arguments and its result.
import { stripVTControlCharacters } from 'node:util';
import { safeCommand } from '../../archive/safe-command.js';
import type { Delivery } from '../../deliver/deliver.js';
import type { Plan } from '../../model/plan.js';
import { type AgentCall, pathOf, succeeded, textField } from '../input.js';
import { isError } from '../kept.js';
import { subjectOf } from '../subject.js';
import { type PlanEntries, planEntries } from './plans.js';

export interface FileEntry {
  path: string;
  operation: 'read' | 'searched' | 'modified' | 'created' | 'deleted';
  tool?: string;
}

export interface TestEntry {
  command: string;
  status: 'passed' | 'failed' | 'unknown';
  /** The last line of its output. */
  summary: string;
  /** The id that recalls its output. */
  recall?: string;
}

export interface ErrorEntry {
  source: string;
  message: string;
  recall?: string;
}

export interface Entries extends PlanEntries {
  files: FileEntry[];
  tests: TestEntry[];
  errors: ErrorEntry[];
}

/** How much of each end of an output is searched for its error and its last line. */
const END_BYTES = 32_000;
const PATCHED_FILE = /^\*\*\* (Add|Update|Delete) File: (.+)$/gm;
const PATCH_OPERATIONS = { Add: 'created', Update: 'modified', Delete: 'deleted' } as const;
const TOOL_FAILURE = /^\s*(?:<tool_use_error>|Error:)/;

export function entriesOf(call: AgentCall, { output, id: recall }: Delivery, plan?: Plan): Partial<Entries> {
  const start = output.toString('utf8', 0, 500);
  const failed = Boolean(call.exit) || (call.kind === 'edit' && TOOL_FAILURE.test(start));
  const runsTests = plan?.parts.some((part) => part.output === 'tests');
  // A search ends with status 1 when it finds nothing.
  const reportsError = failed && !(call.exit === 1 && plan?.parts.at(-1)?.output === 'search');
  const entries: Partial<Entries> = failed ? {} : { files: filesOf(call, start, plan), ...planEntries(call, start) };
  if (!runsTests && !reportsError) return entries;

  const source = call.command ? safeCommand(call.command) : [call.tool ?? call.kind, pathOf(call)].join(' ').trim();
  const lines = linesNearEnds(output);
  if (runsTests)
    entries.tests = [{ command: source, status: statusOf(call, plan), summary: lines.at(-1) ?? '', recall }];
  if (reportsError) entries.errors = [{ source, message: messageIn(lines) ?? `exit status ${call.exit}`, recall }];
  return entries;
}

const messageIn = (lines: readonly string[]): string | undefined => lines.find(isError) ?? lines.at(-1);

/** The line's status is the tests' own only if nothing else in the line could have set it. */
function statusOf({ exit }: AgentCall, plan?: Plan): TestEntry['status'] {
  if (exit == null || plan?.hidesStatus) return 'unknown';
  if (exit === 0) return 'passed';
  return plan?.parts.every(({ output, echoes }) => output === 'tests' || echoes) ? 'failed' : 'unknown';
}

function linesNearEnds(output: Buffer): string[] {
  const ends = output.length > 2 * END_BYTES ? [output.subarray(0, END_BYTES), output.subarray(-END_BYTES)] : [output];
  return stripVTControlCharacters(ends.join('\n'))
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => /\w/.test(line) && !line.startsWith('[rclm '));
}

function filesOf(call: AgentCall, start: string, plan?: Plan): FileEntry[] {
  const { kind, tool, input, command } = call;
  if (!succeeded(call)) return [];
  const patch = kind === 'edit' ? (textField(input, 'patchText', 'patch', 'input', 'command') ?? input) : command;
  const patched = [...(typeof patch === 'string' ? patch.matchAll(PATCHED_FILE) : [])].map(([, verb, path = '']) => ({
    path,
    operation: PATCH_OPERATIONS[verb as keyof typeof PATCH_OPERATIONS],
    tool,
  }));
  if (patched.length > 0) return patched;
  if (plan)
    return subjectOf(call)
      .files.filter((path) => !/[$`]/.test(path))
      .map((path) => ({ path, operation: 'read', tool }));
  const path = pathOf(call);
  if (!path || kind === 'other' || kind === 'list') return [];
  const isNew = /^(?:File created|Created file|Successfully created)/m.test(start);
  return [
    {
      path,
      tool,
      operation: kind === 'edit' ? (isNew ? 'created' : 'modified') : kind === 'read' ? 'read' : 'searched',
    },
  ];
}

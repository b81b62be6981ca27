// What one call says about the task. No model is asked: it all comes from the call's arguments and its result.
import { safeCommand } from '../archive/safe-command.js';
import { type AgentCall, pathOf, reportsFailedEdit, succeeded } from '../conversation/input.js';
import { subjectOf } from '../conversation/subject.js';
import { patchedFiles } from '../conversation/written.js';
import type { Delivery } from '../deliver/deliver.js';
import { quickHash } from '../model/hash.js';
import type { Plan } from '../model/plan.js';
import { firstErrorOf, outcomeOf } from './findings.js';
import { type PlanEntries, planEntries } from './plans.js';
import { safeMessage } from './safe-message.js';

export interface FileEntry {
  path: string;
  operation: 'read' | 'searched' | 'modified' | 'created' | 'deleted';
  tool?: string;
}

export interface TestEntry {
  command: string;
  status: 'passed' | 'failed' | 'unknown';
  /** Tells apart two commands of which the same words are kept. It is too short to learn the others from. */
  key?: number;
  /** The runner's own verdict. */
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

const PATCH_OPERATIONS: Record<string, FileEntry['operation']> = { Add: 'created', Delete: 'deleted' };
/** A tool's report of what it did lies within this many bytes. */
const REPORT_BYTES = 500;

export function entriesOf(call: AgentCall, delivery: Delivery, plan?: Plan): Partial<Entries> {
  const { output, id: recall } = delivery;
  const start = output.toString('utf8', 0, REPORT_BYTES);
  const failed = Boolean(call.exit) || reportsFailedEdit(call, output);
  const runsTests = plan?.parts.some((part) => part.output === 'tests');
  // A search ends with status 1 when it finds nothing.
  const reportsError = failed && !(call.exit === 1 && plan?.parts.at(-1)?.output === 'search');
  const entries: Partial<Entries> = failed ? {} : { files: filesOf(call, start, plan), ...planEntries(call, start) };
  if (!runsTests && !reportsError) return entries;

  const source = call.command ? safeCommand(call.command) : [call.tool ?? call.kind, pathOf(call)].join(' ').trim();
  if (plan && runsTests) {
    const summary = safeMessage(outcomeOf(delivery, plan));
    entries.tests = [
      { command: source, key: commandKey(call.command ?? ''), status: statusOf(call, plan), summary, recall },
    ];
  }
  if (reportsError) {
    const message = safeMessage(firstErrorOf(delivery) ?? `exit status ${call.exit}`);
    entries.errors = [{ source, message, recall }];
  }
  return entries;
}

export const commandKey = (command: string): number => quickHash(command) >>> 20;

/** The line's status is the tests' own only if nothing else in the line could have set it. */
function statusOf({ exit }: AgentCall, plan?: Plan): TestEntry['status'] {
  if (exit == null || plan?.hidesStatus) return 'unknown';
  if (exit === 0) return 'passed';
  return plan?.parts.every(({ output, echoes }) => output === 'tests' || echoes) ? 'failed' : 'unknown';
}

function filesOf(call: AgentCall, start: string, plan?: Plan): FileEntry[] {
  const { kind, tool } = call;
  if (!succeeded(call)) return [];
  const patched = patchedFiles(call).map(({ verb, path }) => ({
    path,
    operation: PATCH_OPERATIONS[verb] ?? 'modified',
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

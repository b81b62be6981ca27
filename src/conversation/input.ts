// A call's arguments, under the names that tools give them.
import type { Call } from '../model/call.js';
import type { ArgumentNames, Habits } from '../model/habits.js';

export interface AgentCall extends Call {
  /** Set when the host numbers the lines itself, as it shows them: the number of the first. */
  numberedFrom?: number;
  /** Set when the output was read from the host's saved file: unless it is replaced, the agent gets only a part. */
  wasSaved?: boolean;
  /** With `alreadyReduced`: that step ran the whole line. An alias runs only one of its commands. */
  ranWhole?: boolean;
}

export interface Edit {
  /** Absent when the file is written whole. */
  before?: string;
  after: string;
}

/** The spellings that many tools share. A host adds those that only it uses. */
const USUAL_NAMES: ArgumentNames = {
  path: ['file_path', 'filePath', 'absolute_path', 'notebook_path', 'path', 'dir_path'],
  directory: ['workdir', 'dir_path'],
  edits: ['edits'],
  content: ['content', 'file_text'],
  before: ['old_string', 'oldString', 'oldText', 'old_str'],
  after: ['new_string', 'newString', 'newText', 'new_str'],
  incidental: ['description'],
};
/** Some tools say only in their text that they failed. */
const FAILED_EDIT = /^\s*(?:<tool_use_error>|error\b|failed\b|could not\b|[\w ]+ failed:|the user doesn't want)/i;
const REPORT_BYTES = 200;

export const habitsOf = ({ habits, host }: Call): Habits => host?.habits ?? habits ?? {};

export function namesFor(call: Call, argument: keyof ArgumentNames): string[] {
  return [...(habitsOf(call).arguments?.[argument] ?? []), ...USUAL_NAMES[argument]];
}

/** The first of these fields that holds text. */
export function textField(value: unknown, ...names: string[]): string | undefined {
  return names.map((name) => Object(value)[name]).find((field) => typeof field === 'string');
}

/** The first of these fields that holds a list. */
export function listField(value: unknown, ...names: string[]): unknown[] | undefined {
  return names.map((name) => Object(value)[name]).find(Array.isArray);
}

export const pathOf = (call: Call): string | undefined => textField(call.input, ...namesFor(call, 'path'));

/** What the agent asked an edit tool to write. */
export function editsOf(call: Call): Edit[] {
  return (listField(call.input, ...namesFor(call, 'edits')) ?? [call.input]).flatMap((edit) => {
    const whole = textField(edit, ...namesFor(call, 'content'));
    if (whole !== undefined) return [{ after: whole }];
    const before = textField(edit, ...namesFor(call, 'before'));
    const after = textField(edit, ...namesFor(call, 'after'));
    return before === undefined || after === undefined ? [] : [{ before, after }];
  });
}

/** Whether two paths may name one file, since either may be relative. */
export function isSamePath(a: string, b: string): boolean {
  if (a === b || a.at(-1) !== b.at(-1)) return a === b;
  const [left = '', right = ''] = [a, b].map((path) => `/${path.replaceAll('\\', '/').replace(/^\.?\//, '')}`);
  return left.endsWith(right) || right.endsWith(left);
}

/** The end of a path: enough to tell files apart, in few tokens. */
export const shortPath = (path: string, parts = 3): string => path.split(/[\\/]/).slice(-parts).join('/');

/** A host's own tool has no exit status unless it failed. A command without one may have failed. */
export const succeeded = ({ kind, exit }: Call): boolean => exit === 0 || (kind !== 'shell' && exit == null);

export function reportsFailedEdit({ kind }: Call, output: Buffer): boolean {
  return kind === 'edit' && FAILED_EDIT.test(output.toString('utf8', 0, REPORT_BYTES));
}

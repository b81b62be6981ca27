// A call's arguments, under the names that the hosts give them.
import type { Call } from '../model/call.js';

export interface AgentCall extends Call {
  /** Set when the host numbers the lines itself, as it shows them: the number of the first. */
  numberedFrom?: number;
  /** Set when the output was read from the host's saved file: unless it is replaced, the agent gets only a part. */
  wasSaved?: boolean;
  /** With `alreadyReduced`: that step ran the whole line. An alias runs only one of its commands. */
  ranWhole?: boolean;
}

/** The first of these fields that holds text. */
export function textField(value: unknown, ...names: string[]): string | undefined {
  return names.map((name) => Object(value)[name]).find((field) => typeof field === 'string');
}

/** The first of these fields that holds a list. */
export function listField(value: unknown, ...names: string[]): unknown[] | undefined {
  return names.map((name) => Object(value)[name]).find(Array.isArray);
}

export function pathOf({ input }: Call): string | undefined {
  const fileFields = ['file_path', 'filePath', 'absolute_path', 'notebook_path', 'AbsolutePath', 'TargetFile'];
  return textField(input, ...fileFields, 'path', 'dir_path', 'SearchPath');
}

/** Whether two paths may name one file, since either may be relative. */
export function isSamePath(a: string, b: string): boolean {
  const [left = '', right = ''] = [a, b].map((path) => `/${path.replaceAll('\\', '/').replace(/^\.?\//, '')}`);
  return left.endsWith(right) || right.endsWith(left);
}

export const shortPath = (path: string): string => path.split(/[\\/]/).slice(-3).join('/');

/** Whether a program may get the text in the agent's place, as Codex's `exec` scripts do. */
export const mayReachScript = ({ mayBeParsed, agent, tool }: Call): boolean =>
  mayBeParsed === true || (agent === 'codex' && tool === 'exec');

/** A host's own tool has no exit status unless it failed. A command without one may have failed. */
export const succeeded = ({ kind, exit }: Call): boolean => exit === 0 || (kind !== 'shell' && exit == null);

// Works out every change to a host's files before any is made, so that a refusal leaves all of them untouched.
import { hasEntry, isAllowRule, setEntries } from './entries.js';
import { type EditedFile, type HostFile, OWN_MARK, type OwnFile, type SharedFile, type Target } from './host-setup.js';
import { type InstallRecord, type Origin, readRecord } from './records.js';
import { installationOf } from './target.js';
import { checkWritable, firstMissing, readUserFile, removeUserFile, writeUserFile } from './user-files.js';

/** Undefined stands for no file. */
export interface Change {
  path: string;
  before?: string;
  after?: string;
}

export interface Plan {
  changes: Change[];
  record: InstallRecord;
}

export const planInstall = (target: Target): Plan => plan(target, target.setup.files(target));

export function planUninstall(target: Target): Plan {
  return plan(target, target.setup.files(target).map(withoutRclm));
}

export function withoutRclm(file: HostFile): HostFile {
  if ('entries' in file) return { ...file, entries: [] };
  return 'remove' in file ? { ...file, add: undefined } : { path: file.path };
}

/** The allow rule for recall is the user's to add or remove, by flag or by hand: an install keeps one that is there. */
export function withStandingRule(target: Target): Target {
  const allowing: Target = { ...target, options: [...target.options, 'allow-recall'] };
  const isThere = (file: HostFile): boolean =>
    'entries' in file &&
    about(file.path, () =>
      file.entries.some((entry) => isAllowRule(entry) && hasEntry(readUserFile(file.path)?.trim() || '{}', entry)),
    );
  return !target.options.includes('allow-recall') && target.setup.files(allowing).some(isThere) ? allowing : target;
}

export function applyChanges({ changes, record }: Plan): void {
  for (const { path, after } of changes) {
    if (after === undefined) removeUserFile(path, record.origins[path]?.created);
    else writeUserFile(path, after, record.project ? 0o666 : 0o600);
  }
}

function plan(target: Target, files: readonly HostFile[]): Plan {
  const installation = installationOf(target);
  const origins = readRecord(installation, target.env)?.origins ?? {};
  const changes = files.flatMap((file): Change[] => {
    const { path } = file;
    return about(path, () => {
      const before = readUserFile(path);
      const origin: Origin = (before !== undefined && origins[path]) || { created: firstMissing(path), empties: {} };
      const after = wantedText(before, file, installation.host, origin);
      if (after === before) return [];
      checkWritable(path);
      origins[path] = origin;
      return [{ path, before, after }];
    });
  });
  return { changes, record: { ...installation, origins } };
}

function about<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Error(`${path}: ${(error as Error).message}. Nothing was changed`);
  }
}

function wantedText(before: string | undefined, file: HostFile, host: string, origin: Origin): string | undefined {
  if ('entries' in file) return withEntries(before, file, host, origin);
  return 'remove' in file ? asEdited(before, file, origin) : asOwn(before, file);
}

function asEdited(before: string | undefined, { add, remove }: EditedFile, origin: Origin): string | undefined {
  if (add) return add(before ?? '');
  const after = before && remove(before);
  return after === '' && origin.created !== undefined ? undefined : after;
}

function withEntries(
  before: string | undefined,
  { entries, skeleton = {} }: SharedFile,
  host: string,
  origin: Origin,
): string | undefined {
  const fresh = `${JSON.stringify(skeleton, null, 2)}\n`;
  if (!before?.trim()) {
    origin.blank = before;
    return entries.length === 0 ? before : setEntries(fresh, host, entries, origin.empties);
  }
  const after = setEntries(before, host, entries, origin.empties);
  const wasNothing = origin.created !== undefined || origin.blank !== undefined;
  return wasNothing && after === fresh ? origin.blank : after;
}

function asOwn(before: string | undefined, { content }: OwnFile): string | undefined {
  if (before === undefined || before.includes(OWN_MARK)) return content;
  if (content !== undefined) throw new Error('rclm did not write this file; move it away first');
  return before;
}

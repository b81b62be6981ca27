// What a call wrote into files. The agent holds that text in the call itself, so a later read may refer to it.
import { programName } from '../model/names.js';
import { parseLine, type SimpleCommand } from '../plan/shell.js';
import { type AgentCall, editsOf, pathOf, textField } from './input.js';

/** Lines that now follow each other in a file. */
export interface Written {
  file: string;
  lines: string[];
  /** The lines that they took the place of. */
  replaced: string[];
  /** Whether they are all of the file. */
  isWhole: boolean;
}

const PATCH_START = '*** Begin Patch';
const PATCHED_FILE = /^\*\*\* (Add|Update|Delete) File: (.+)$/;
const MOVED_FILE = /^\*\*\* Move to: (.+)$/;

/** What the call writes, if it succeeds. */
export function writtenBy(call: AgentCall): Written[] {
  if (call.kind === 'shell') return hereDocumentsOf(call.command ?? '').flatMap(writtenByCommand);
  if (call.kind !== 'edit') return [];
  const patch = patchOf(call);
  if (patch) return writtenByPatch(patch);
  const file = pathOf(call);
  if (!file) return [];
  return editsOf(call).map(({ before, after }) => ({
    file,
    lines: linesIn(after),
    replaced: linesIn(before ?? ''),
    isWhole: before === undefined,
  }));
}

/** Each file that a patch names, in an edit tool's arguments or in a shell line. */
export function patchedFiles(call: AgentCall): { verb: string; path: string }[] {
  const patch = call.kind === 'shell' ? call.command : patchOf(call);
  if (!patch?.includes(PATCH_START)) return [];
  return patch.split('\n').flatMap((line) => {
    const [, verb, path] = PATCHED_FILE.exec(line) ?? [];
    return verb && path ? [{ verb, path }] : [];
  });
}

function patchOf({ input }: AgentCall): string | undefined {
  const text = typeof input === 'string' ? input : textField(input, 'patchText', 'patch', 'input', 'command');
  return text?.trimStart().startsWith(PATCH_START) ? text : undefined;
}

const linesIn = (text: string): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));

function hereDocumentsOf(line: string): SimpleCommand[] {
  if (!line.includes('<<')) return [];
  return parseLine(line).pipelines.flatMap(({ stages }) => stages.filter(({ stdinText }) => stdinText !== undefined));
}

/** A script's text does not count: one that replaces text holds the old lines as well as the new. */
function writtenByCommand({ argv, stdinText = '', stdoutFile }: SimpleCommand): Written[] {
  if (stdinText.startsWith(PATCH_START)) return writtenByPatch(stdinText);
  const [program, ...words] = argv[0] === 'sudo' ? argv.slice(1) : argv;
  const name = programName(program ?? '');
  const file = name === 'tee' ? words.find((word) => !word.startsWith('-')) : name === 'cat' && stdoutFile;
  // It may have been appended, so it is never taken for the whole file.
  return file ? [{ file, lines: linesIn(stdinText), replaced: [], isWhole: false }] : [];
}

function writtenByPatch(patch: string): Written[] {
  const hunks: Written[] = [];
  let file: string | undefined;
  for (const line of linesIn(patch)) {
    const [, verb, path] = PATCHED_FILE.exec(line) ?? [];
    file = path ?? MOVED_FILE.exec(line)?.[1] ?? file;
    const hunk = hunks.at(-1);
    const startsHunk = line.startsWith('***') || line.startsWith('@@');
    if (startsHunk && file) hunks.push({ file, lines: [], replaced: [], isWhole: verb === 'Add' });
    else if (!startsHunk) hunk?.[line.startsWith('-') ? 'replaced' : 'lines'].push(line.slice(1));
  }
  return hunks.filter(({ lines, replaced }) => lines.length + replaced.length > 0);
}

// Which of each host's tools is which kind of call. Hooks, transcripts and messages arrays all ask here.
import { quote } from 'shell-quote';
import type { Call, CallKind } from '../../model/call.js';

/** In lower case, since hosts differ only in that: `Read`, `read`. */
const TOOL_NAMES: Record<Exclude<CallKind, 'other'>, string> = {
  shell: `bash powershell shell shell_command exec_command local_shell container.exec run_shell_command run_command
    run_terminal_cmd run_terminal_command execute_command`,
  read: 'read read_file readfile view view_file',
  edit: `edit multiedit write notebookedit apply_patch applypatch patch replace write_file create str_replace strreplace
    search_replace edit_file write_to_file replace_file_content multi_replace_file_content`,
  search: 'grep rg grep_search search_file_content',
  list: 'glob ls list find list_dir list_directory find_by_name glob_file_search',
};

const KINDS = new Map(
  Object.entries(TOOL_NAMES).flatMap(([kind, names]) => names.split(/\s+/).map((name) => [name, kind as CallKind])),
);

/** One tool that reads or edits, as its `command` argument says. */
const TEXT_EDITOR = /^str_replace_(?:based_edit_tool|editor)$/;

/** The kind of a call and, for a shell, its line. `input` is the arguments as an object. */
export function classifyTool(tool: string, input: unknown): Pick<Call, 'kind' | 'command'> {
  const { command, cmd, CommandLine } = Object(input);
  if (TEXT_EDITOR.test(tool)) return { kind: command === 'view' ? 'read' : 'edit' };
  const kind = KINDS.get(tool.toLowerCase()) ?? 'other';
  if (kind !== 'shell') return { kind };
  const line = shellLine(command ?? cmd ?? CommandLine);
  return line === undefined ? { kind: 'other' } : { kind, command: line };
}

function shellLine(given: unknown): string | undefined {
  if (typeof given === 'string') return given;
  if (!Array.isArray(given) || !given.every((word) => typeof word === 'string')) return undefined;
  const [program = '', flag = '', line] = given;
  return given.length === 3 && /(?:^|\/)(?:ba|z)?sh$/.test(program) && /^-l?c$/.test(flag) ? line : quote(given);
}

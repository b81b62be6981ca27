// The text tools, which print or search files when given some, and otherwise filter their input.
import type { Part } from '../model/part.js';
import type { TextTool } from '../model/syntax.js';
import type { Arguments } from './arguments.js';
import { findFlag, valuesOf } from './flags.js';

export function textToolOf({ syntax: { text }, flags }: Arguments): TextTool | undefined {
  return text && !findFlag(flags, text.edits) ? text : undefined;
}

/** What a part says about a text tool: its kind, its files, and what it looks for. */
export function describeTextTool(command: Arguments, stdinFile?: string): Pick<Part, 'textTool' | 'files' | 'sought'> {
  const tool = textToolOf(command);
  if (!tool) return {};
  const { scripts, files } = operandsOf(command, tool);
  const opened = [...files.filter((file) => file !== '-'), ...(stdinFile ? [stdinFile] : [])];
  if (tool.operands === 'pattern') return { textTool: 'search', files: opened, sought: scripts };
  return { textTool: 'reader', files: opened };
}

export function operandsOf(
  { words, flags, syntax }: Arguments,
  tool: TextTool,
): { scripts: string[]; files: string[] } {
  const operands = words.slice(syntax.command.length);
  if (tool.operands === 'files') return { scripts: [], files: operands };
  if (tool.operands === 'none' || tool.operands === 'copies') return { scripts: [], files: [] };
  if (findFlag(flags, tool.script)) return { scripts: valuesOf(flags, tool.script), files: operands };
  return { scripts: operands.slice(0, 1), files: operands.slice(1) };
}

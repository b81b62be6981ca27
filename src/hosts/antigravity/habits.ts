import type { Habits } from '../../model/habits.js';

export const habits: Habits = {
  reads: 'numbered',
  arguments: {
    path: ['AbsolutePath', 'TargetFile', 'SearchPath'],
    directory: ['Cwd'],
    edits: ['ReplacementChunks'],
    content: ['CodeContent'],
    before: ['TargetContent'],
    after: ['ReplacementContent'],
    incidental: ['toolAction', 'toolSummary'],
  },
  notice: { start: /^If relevant, proactively run /, whole: /^[^\n]+$/ },
  echo: { diffFrame: ['[diff_block_start]', '[diff_block_end]'] },
  boilerplate: {
    opening: /^\t*Created At: [\dT:.+Z-]+\n\t*Completed At: [\dT:.+Z-]+\n/,
    commandStatus: /^\s*The command /m,
    inReads:
      /^(?:The following code has been modified to include a line number|The above content does NOT show the entire file)/,
    plainEntry,
  },
};

/** Undefined for an entry with other fields, which stays as it is. */
function plainEntry(entry: Record<string, unknown>): string | undefined {
  const fields = Object.keys(entry).join();
  if (fields === 'File,LineNumber,LineContent') return `${entry.File}:${entry.LineNumber}:${entry.LineContent}`;
  if (fields === 'name,sizeBytes') return `${entry.name} (${entry.sizeBytes} bytes)`;
  return fields === 'name,isDir' && entry.isDir === true ? `${entry.name}/` : undefined;
}

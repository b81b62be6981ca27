import { type Frame, split, withStatus } from '../frames.js';

export function geminiShell(text: string): Frame | undefined {
  const frame = split(
    text,
    /^(?:<untrusted_context[^>\n]*>\n)?Output: /,
    /(?:\nExit Code: -?\d+)?(?:\nSignal: \w+)?(?:\nBackground PIDs: [\d, ]+)?(?:\nProcess Group PGID: \d+)?(?:\n<\/untrusted_context>)?$/,
  );
  return withStatus(frame, /Exit Code: (-?\d+)/, /Signal: /);
}

export const geminiUntrusted = (text: string): Frame | undefined =>
  split(text, /^<untrusted_context[^>\n]*>\n/, /\n<\/untrusted_context>$/);

/** A read, search, listing or edit, which may end with the instructions of a folder that is new to the agent. */
export function geminiFileTool(text: string): Frame {
  const head =
    /^\nIMPORTANT: The file content has been truncated\.\n.*\n.*\n\n--- FILE CONTENT.*\n/.exec(text)?.[0] ?? '';
  const contextAt = text.indexOf('\n\n--- Newly Discovered Project Context ---\n', head.length);
  const end = contextAt < 0 ? text.length : contextAt;
  return { head, body: text.slice(head.length, end), tail: text.slice(end) };
}

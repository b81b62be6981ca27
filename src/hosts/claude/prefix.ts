// Claude Code starts every shell through the program in this variable, with one argument: a script.

export const PREFIX_VARIABLE = 'CLAUDE_CODE_SHELL_PREFIX';
/** The launcher's second name. For an MCP server the host takes the whole value as a path, so it can hold no flag. */
export const PREFIX_NAME = 'rclm-shell';

export const isOwnPrefix = (value: unknown): boolean => typeof value === 'string' && value.endsWith(`/${PREFIX_NAME}`);

const EVAL = ' && eval ';
const ENDING = /(?: < \/dev\/null)? && pwd -P >\| (?:\S+|'[^']*')$/;

/** The line that the agent typed, from the script that the host built around it. */
export function typedLine(script: string): string | undefined {
  const ending = ENDING.exec(script.slice(-1000))?.[0];
  if (!ending) return undefined;
  const before = script.slice(0, -ending.length);
  // The set-up may have an `eval` of its own, and the line may hold the same words.
  for (let at = before.indexOf(EVAL); at >= 0; at = before.indexOf(EVAL, at + 1)) {
    const line = unquote(before.slice(at + EVAL.length));
    if (line !== undefined) return line;
  }
  return undefined;
}

/** Undefined unless the text is one word, quoted as the host does it. */
function unquote(word: string): string | undefined {
  if (!word.startsWith("'") || !word.endsWith("'")) return /[\s']/.test(word) ? undefined : word;
  const pieces = word.slice(1, -1).split(`'"'"'`);
  return pieces.some((piece) => piece.includes("'")) ? undefined : pieces.join("'");
}

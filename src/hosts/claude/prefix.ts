// Claude Code starts every shell through the program in this variable, with one argument: a script.
import { resolve } from 'node:path';
import { dataFolder } from '../../folders.js';

export const PREFIX_VARIABLE = 'CLAUDE_CODE_SHELL_PREFIX';
/** For an MCP server the host takes the whole value as a path, so it can hold no flag. */
export const PREFIX_NAME = 'rclm-shell';

export const prefixPath = (env: NodeJS.ProcessEnv): string => resolve(dataFolder(env), PREFIX_NAME);

export const PREFIX_SCRIPT = `set +p
case $1 in
  *' && eval '*' && pwd -P >| '*)
    [[ -r \${0%/*}/rclm ]] && . "\${0%/*}/rclm" route claude "\${SHELL:-/bin/bash}" -c "$1" ;;
  # A command in a form that rclm does not know still needs the host's shell.
  *'/shell-snapshots/'*) ;;
  # Hooks and MCP servers come this way too. Dash would drop their variables with a dot or a dash in the name.
  *)
    [[ /bin/sh -ef /bin/dash ]] && exec -a sh "$BASH" -O xpg_echo -c "$1"
    exec /bin/sh -c "$1" ;;
esac
exec "\${SHELL:-/bin/bash}" -c "$1"
`;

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

import { programName } from '../../model/names.js';
import type { Plan } from '../../model/plan.js';
import { parseLine } from '../../plan/shell.js';

const SHELL = /^(?:ba|z|da|k|fi)?sh$/;
/** Programs that run a command given to them. Those that the planner sees through never show as a part. */
const WRAPPER =
  /^(?:eval|exec|su|doas|sudo|env|xargs|parallel|ssh|script|strace|ltrace|valgrind|perf|flock|chroot|unshare|nsenter|setsid|taskset|ionice|chronic|unbuffer|hyperfine|xvfb-run|direnv|nix-shell)$/;
/** Quoted text and escapes, in which a `#` starts no comment. */
const QUOTED = /\\.|'[^']*'|"[^"]*"/gs;

/** The forms of shell syntax in a line. */
export function formsOf(command: string, { parts }: Plan): string[] {
  const { forms, pipelines, error } = parseLine(command);
  const commands = pipelines.flatMap(({ stages }) => stages);
  const bare = commands.reduce((text, { stdinText }) => (stdinText ? text.replace(stdinText, '') : text), command);
  const found: Record<string, boolean> = {
    multiline: command.trim().includes('\n'),
    comment: /(?:^|\s)#/.test(bare.replace(QUOTED, '_')),
    'executable-path': commands.some(({ argv }) => argv[0]?.includes('/')),
    'nested-shell': commands.some(
      ({ argv: [program = '', ...args] }) =>
        SHELL.test(programName(program)) && args.some((word) => /^-\w*c$/.test(word)),
    ),
    'unsupported-wrapper': parts.some(({ argv, rule }) => !rule && WRAPPER.test(programName(argv[0] ?? ''))),
    'parser-failure': error !== undefined,
  };
  const all = [...forms, ...Object.keys(found).filter((form) => found[form])];
  return all.length > 0 ? all : ['simple-command'];
}

// Reads the words of one command by its entry in the table.
import { type CAC, cac } from 'cac';
import type { CommandSpec, Invocation } from '../../model/command-line.js';
import { UsageError } from '../../usage-error.js';

/** `cac` reads digits as numbers and a leading dash as a flag. No real argument holds a NUL, so one shields a value. */
const SHIELD = '\0';
const unshield = (word: string): string => word.replace(SHIELD, '');

/** `words` start with the command's name. Undefined when they asked for help or the version, which is then printed. */
export function readInvocation(spec: CommandSpec, words: readonly string[], version: string): Invocation | undefined {
  const { own, rest } = splitAtRest(spec, words);
  // `rclm run -- PROGRAM` has nothing to parse, and setting up the parser takes a millisecond.
  if (own.length === 1 && !spec.operands) return { operands: [], flags: {}, rest };
  const cli = parserFor(spec).help().version(version);
  // Only a command that starts another has words of its own after `--`. For the others they are operands.
  const lateOperands = spec.operands ? rest.map((word) => SHIELD + word) : [];
  const { args, options } = cli.parse(['', '', ...shielded(spec, own), ...lateOperands], { run: false });
  if (options.help || options.version) return undefined;

  const invocation: Invocation = { operands: args.map(unshield), flags: {}, rest: spec.operands ? [] : rest };
  for (const [name, given] of Object.entries(options)) addFlag(invocation, spec, name, [given].flat());
  try {
    // The action does nothing, but first `cac` checks for unknown flags and missing operands.
    cli.runMatchedCommand();
  } catch (error) {
    throw new UsageError(`${unshield((error as Error).message)}; see rclm ${spec.name} --help`);
  }
  return invocation;
}

function parserFor({ name, operands = '', usage = operands, help, flags = [], examples = [] }: CommandSpec): CAC {
  const cli = cac('rclm');
  const command = cli.command(`${name} ${operands}`.trim(), help).action(() => {});
  command.usage(`${[name, usage].join(' ').trim()}\n\n${help}.`);
  for (const { flag, help } of flags) command.option(flag, help);
  for (const example of examples) command.example(`  ${example}`);
  return cli;
}

function takesValue({ flags = [] }: CommandSpec, word = ''): boolean {
  return flags.some(({ flag }) => flag.includes('<') && flag.split(/[ ,]+/).includes(word));
}

/** The rest follows `--`, or starts at a program: in `rclm run pytest -q`, the flag is pytest's. */
function splitAtRest(spec: CommandSpec, words: readonly string[]): { own: string[]; rest: string[] } {
  const split = words.findIndex((word, at) => {
    if (at === 0 || takesValue(spec, words[at - 1])) return false;
    return word === '--' || (spec.values === 'commands' && !word.startsWith('-'));
  });
  if (split < 0) return { own: [...words], rest: [] };
  return { own: words.slice(0, split), rest: words.slice(words[split] === '--' ? split + 1 : split) };
}

function shielded(spec: CommandSpec, words: readonly string[]): string[] {
  return words.map((word, at) => {
    const isOperand = at > 0 && !/^-./.test(word);
    if (isOperand || takesValue(spec, words[at - 1])) return SHIELD + word;
    return word.replace(/^(--[\w-]+=)/, `$1${SHIELD}`);
  });
}

/** `values` has one entry for each time that the flag was given. */
function addFlag({ operands, flags }: Invocation, spec: CommandSpec, name: string, values: unknown[]): void {
  const value = values.at(-1);
  if (typeof value !== 'string') {
    flags[name] = value as boolean | undefined;
    return;
  }
  if (!value.startsWith(SHIELD)) throw new UsageError(`--${name} takes no value`);
  const isSwitch = spec.flags?.some(({ flag }) => flag.replaceAll('-', '') === name.toLowerCase());
  if (isSwitch) {
    // In `--dry-run NAME`, `cac` takes the operand for the value of a switch with a dash in its name.
    operands.unshift(unshield(value));
    flags[name] = true;
    return;
  }
  if (new Set(values).size > 1 && values.every((one) => typeof one === 'string')) {
    const typed = `${name.length > 1 ? '--' : '-'}${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
    throw new UsageError(`${typed} can be given only once`);
  }
  flags[name] = unshield(value);
}

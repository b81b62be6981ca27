// Decides what one command prints, from its rule and its flags.
import type { Part } from '../model/part.js';
import type { OutputType, Rule } from '../model/rule.js';
import type { Arguments } from './arguments.js';
import { findFlag } from './flags.js';
import { planRead, readsByAnotherRoute, searchesToRead } from './reads.js';
import type { SimpleCommand } from './shell.js';
import { describeTextTool } from './text-tools.js';
import { startsWithWords } from './words.js';

/** Flags that mean the same to nearly every program. A rule's own flags come first. */
const COMMON_FLAGS: Rule['flags'] = {
  machine: [
    '--porcelain',
    '--format',
    '--pretty *%*|email|raw|mboxrd',
    '--csv',
    '--tsv',
    '--null',
    '--print0',
    '-print0',
    '--output yaml|csv|tsv|text|name',
    '-o yaml|csv|tsv',
  ],
  json: [
    '--json',
    '-json',
    '-o json',
    '--output json',
    '--output-format json*',
    '--message-format json*',
    '--reporter json',
  ],
  prose: ['--help'],
  answer: ['--version'],
  live: ['--watch', '--follow'],
};

/** The rule with the most matching words; among equals, the first. A user's rule beats any built-in one. */
export function findRule(words: readonly string[], rules: readonly Rule[]): Rule | undefined {
  let best: Rule | undefined;
  let bestLength = 0;
  for (const rule of rules) {
    if (best?.source && !rule.source) break;
    for (const patterns of rule.commands) {
      if (patterns.length <= bestLength || !startsWithWords(words, patterns)) continue;
      best = rule;
      bestLength = patterns.length;
    }
  }
  return best;
}

export function planCommand(command: SimpleCommand, parsed: Arguments, rules: readonly Rule[]): Part {
  const { argv, stdinText, stdinFile } = command;
  const { words, flags } = parsed;
  const rule = findRule(words, rules);
  const isAssignment = argv.length === 0;
  const isLive = findSwitch(parsed, rule?.flags.live ?? COMMON_FLAGS.live) !== undefined;
  const part: Part = {
    argv,
    words,
    flags,
    ...describeTextTool(parsed, stdinFile),
    rule,
    stdinText,
    wrapperRules: [],
    output: isAssignment ? 'silent' : (rule?.output ?? 'answer'),
    finishes: isAssignment || (rule?.finishes === true && !isLive),
    unattended: isAssignment || (rule?.unattended === true && !isLive),
  };
  if (isEcho(part)) return { ...part, echoes: echoedLines(command, part) };
  if (part.textTool === 'reader' && !rule?.source) return { ...part, ...planRead(parsed, part.files) };
  if (part.output === 'silent' || part.output === 'interactive') return part;
  if (part.output !== 'read' && !part.textTool && readsByAnotherRoute(parsed, part, rules))
    return { ...part, output: 'read', because: 'it may print a file' };
  if (part.output === 'answer' && !rule?.source && words[1] === 'help')
    return { ...part, output: 'prose', because: 'it asks for help' };

  const flagged = { ...part, ...typeByFlags(parsed, part) };
  return searchesToRead(flagged) ? { ...part, output: 'read', because: 'it prints most of a file' } : flagged;
}

function typeByFlags(parsed: Arguments, part: Part): Partial<Part> {
  const own = Object.entries(part.rule?.flags ?? {});
  const common = part.output === 'read' ? [] : Object.entries(COMMON_FLAGS);
  for (const [type, candidates] of [...own, ...common]) {
    const flag = type !== 'live' && findSwitch(parsed, candidates);
    if (flag) return { output: type as OutputType, because: `of the flag ${flag.replaceAll('*', '')}` };
  }
  return {};
}

/** A rule's flags may also name an operand, such as a build's goal. */
function findSwitch({ words, flags, syntax }: Arguments, wanted?: readonly string[]): string | undefined {
  // A search's pattern may look like a flag.
  const operands = syntax.text ? [] : words.slice(1).map((name, at) => ({ name, value: words[at + 2] }));
  return findFlag([...flags, ...operands], wanted);
}

/** The shell's own ways to print a text. */
export const isEcho = ({ words }: Pick<Part, 'words'>): boolean => words?.[0] === 'echo' || words?.[0] === 'printf';

function echoedLines({ argv: [, ...args], computed }: SimpleCommand, { words }: Part): string[] | undefined {
  if (computed || args.some((word) => /^-[neEv]+$/.test(word))) return undefined;
  if (words?.[0] === 'echo') return args.join(' ').split('\n');
  const [format = '', ...values] = args;
  if (values.length !== format.split('%s').length - 1) return undefined;
  return format.replaceAll('%s', () => values.shift() ?? '').split('\\n');
}

// Decides what one command prints, from its rule and its flags.

import type { Part } from '../model/part.js';
import type { OutputType, Rule } from '../model/rule.js';
import { isReader } from './readers.js';
import { planRead, readsByAnotherRoute } from './reads.js';
import type { SimpleCommand } from './shell.js';
import { findFlag, leadingWords, programName, startsWithWords } from './words.js';

/** Flags that mean the same to nearly every program. A rule's own flags come first. */
const COMMON_FLAGS: Rule['flags'] = {
  machine: [
    '--porcelain',
    '--format',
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
  answer: ['--help', '--version'],
  live: ['--watch', '--follow'],
};

/** The rule with the most matching words; among equals, the first. A user's rule beats any built-in one. */
export function findRule(argv: readonly string[], rules: readonly Rule[]): Rule | undefined {
  const words = leadingWords(argv);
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

export function planCommand(command: SimpleCommand, rules: readonly Rule[]): Part {
  const { argv, stdinText } = command;
  const args = argv.slice(1);
  const rule = findRule(argv, rules);
  const isLive = findFlag(args, rule?.flags.live ?? COMMON_FLAGS.live) !== undefined;
  const part: Part = {
    argv,
    rule,
    stdinText,
    wrapperRules: [],
    output: argv.length === 0 ? 'silent' : (rule?.output ?? 'answer'),
    finishes: argv.length === 0 || (rule?.finishes === true && !isLive),
    unattended: argv.length === 0 || (rule?.unattended === true && !isLive),
  };
  if (/^(?:echo|printf)$/.test(programName(argv[0] ?? ''))) return { ...part, echoes: echoedLines(command) };
  if (isReader(argv)) return { ...part, ...planRead(command) };
  if (part.output === 'silent' || part.output === 'interactive') return part;
  if (part.output !== 'read' && readsByAnotherRoute(command, rule))
    return { ...part, output: 'read', because: 'it may print a file' };

  for (const flags of [rule?.flags ?? {}, COMMON_FLAGS]) {
    for (const [type, candidates] of Object.entries(flags)) {
      const flag = type !== 'live' && findFlag(args, candidates);
      if (flag) return { ...part, output: type as OutputType, because: `of the flag ${flag.replaceAll('*', '')}` };
    }
    if (part.output === 'read') break;
  }
  return part;
}

function echoedLines({ argv: [program = '', ...args], computed }: SimpleCommand): string[] | undefined {
  if (computed || args.some((word) => /^-[neEv]+$/.test(word))) return undefined;
  if (programName(program) === 'echo') return args.join(' ').split('\n');
  const [format = '', ...values] = args;
  if (values.length !== format.split('%s').length - 1) return undefined;
  return format.replaceAll('%s', () => values.shift() ?? '').split('\\n');
}

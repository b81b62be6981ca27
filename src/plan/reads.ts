// Whether a command prints a file, by the usual tools or by another route.

import type { Part } from '../model/part.js';
import type { Rule } from '../model/rule.js';
import { filesOf, isSearchTool, SOURCE_FILE } from './readers.js';
import type { SimpleCommand } from './shell.js';
import { findFlag, leadingWords, positionals, programName } from './words.js';

/** A background task's `.output` is where Claude Code keeps what it printed. */
const LOG_FILE = /\.log(?:\.\d+)?$|^\/var\/log\/|(?:^|\/)nohup\.out$|\/tasks\/\w+\.output$/;
const READS_FILE = /\bopen\(|\.read_text\(|readFile(?:Sync)?\(|File\.read/;
const WRITES_FILE = /\.write_text\(|writeFile(?:Sync)?\(|, *['"][wa]b?['"]/;
const PRINTS_WHAT_IT_READ = /(?:print|log|write)\([^\n;]{0,200}(?:\.read(?:_text)?|readFileSync)\(/;

export function planRead(command: SimpleCommand): Partial<Part> {
  const files = filesOf(command);
  const program = programName(command.argv[0] ?? '');
  const byBytes = /^(?:head|tail)$/.test(program) && findFlag(command.argv.slice(1), ['-c', '--bytes', '-z']);
  if (files.length === 0 || byBytes || !files.every((file) => LOG_FILE.test(file))) return { output: 'read' };
  const isLongTail =
    program === 'tail' && command.argv.some((word) => /^(?:-n|-|--lines=)?(?:\+\d+|\d{3,})$/.test(word));
  return {
    output: 'log',
    because: 'it reads a log file, which is not source',
    picked: program !== 'cat' && !isLongTail,
  };
}

export function readsByAnotherRoute({ argv, stdinText = '' }: SimpleCommand, rule: Rule | undefined): boolean {
  const [program, subcommand] = leadingWords(argv).map(({ word }) => word);
  const args = argv.slice(1);
  const some = (pattern: RegExp): boolean => args.some((word) => pattern.test(word));
  if (isSearchTool(argv))
    return (
      /^(?:|\^|\$|\.\*?)$/.test(positionals(args, ['-A', '-B', '-C', '-m'])[0]?.word ?? 'x') &&
      !findFlag(args, ['-c', '-l', '-r', '-R', '--files']) &&
      filesOf({ argv }).length > 0
    );
  switch (program) {
    case 'git':
      return subcommand === 'show' && some(/^(?:[^-\s].*)?:(?:[^/]|$)/);
    case 'curl':
    case 'wget':
      return args.some(
        (word) =>
          /^https?:\/\/\S+\/./.test(word) &&
          !word.endsWith('.json') &&
          (SOURCE_FILE.test(word) || /\.(?:patch|diff|txt)$|\/\/raw\./.test(word)),
      );
    case 'gh':
      return some(/\/contents\/|vnd\.github(?:\.v3)?\.raw/);
    case 'find':
    case 'fd':
      return args.some(
        (word, at) =>
          /^-(?:exec|execdir|x|X|-exec)$/.test(word) && !/^(?:ls|grep|rg|wc|stat|du|rm)$/.test(args[at + 1] ?? ''),
      );
    case 'perl':
    case 'ruby':
      if (some(/^-[a-z]*[np][a-z]*$/) && !some(/^-[a-z]*i/)) return true;
  }
  // An unknown wrapper around a reader: `gsutil cat`, `adb shell cat`, `su -c 'cat f'`.
  if (!rule && some(/^-?(?:cat|nl|head|tail|sed)(?: |$)/)) return true;
  return scriptPrintsFile(`${args.join(' ')}\n${stdinText}`);
}

/** An inline script that prints what it read, or opens a source file without writing any. */
function scriptPrintsFile(script: string): boolean {
  if (!READS_FILE.test(script)) return false;
  const namesSource = script.split(/['"]/).some((word) => SOURCE_FILE.test(word) && !word.endsWith('.json'));
  return PRINTS_WHAT_IT_READ.test(script) || (namesSource && !WRITES_FILE.test(script));
}

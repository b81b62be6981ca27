// Whether a command prints a file, by the usual tools or by another route.
import { LOG_FILE, SOURCE_FILE } from '../model/names.js';
import type { Part } from '../model/part.js';
import type { Rule } from '../model/rule.js';
import { type Arguments, readArguments } from './arguments.js';
import { findFlag } from './flags.js';
import { maxLinesOf } from './line-limits.js';
import { describeTextTool } from './text-tools.js';

/** A word that the shell may turn into several files. */
const MAY_BE_SEVERAL = /[*?[{$`]/;
/** From a line on, or a hundred lines and more. */
const LONG_TAIL = /^(?:-n|-|--lines=)?(?:\+\d+|\d{3,})$/;
/** A pattern that every line matches, or every line that is not blank. */
const MATCHES_ANY_LINE = /^(?:|\^|\$|\^?\.[*+]?\$?|\\S)$/;

const READS_FILE = /\bopen\(|\.read_text\(|readFile(?:Sync)?\(|File\.read/;
const WRITES_FILE = /\.write_text\(|writeFile(?:Sync)?\(|, *['"][wa]b?['"]/;
const PRINTS_WHAT_IT_READ = /(?:print|log|write)\([^\n;]{0,200}(?:\.read(?:_text)?|readFileSync)\(/;

/** What a text tool prints of its files: source, unless they are all logs. */
export function planRead(command: Arguments, files: readonly string[] = []): Partial<Part> {
  const { argv, flags } = command;
  const { text } = command.syntax;
  const isOneFile = files.length === 1 && !MAY_BE_SEVERAL.test(files[0] ?? '');
  const maxLines = text && isOneFile ? maxLinesOf(command, text) : undefined;
  const readsLogs = files.length > 0 && files.every((file) => LOG_FILE.test(file));
  if (!readsLogs || findFlag(flags, text?.bytes)) return { output: 'read', maxLines };
  const isLongTail = text?.lines === 'last' && argv.some((word) => LONG_TAIL.test(word));
  const picked = text?.lines !== 'keeps' && !isLongTail;
  return { output: 'log', because: 'it reads a log file, which is not source', picked, maxLines };
}

/** A search that prints most of the files that it names, such as `grep -v '^#' a.py`. */
export function searchesToRead({ output, flags, files = [], sought = [] }: Part): boolean {
  if (output !== 'search' || files.length === 0 || findFlag(flags, '-r -R --recursive')) return false;
  if (sought.some((pattern) => MATCHES_ANY_LINE.test(pattern))) return true;
  const isOneSource = files.length === 1 && !LOG_FILE.test(files[0] ?? '');
  return isOneSource && findFlag(flags, '-v --invert-match') !== undefined;
}

export function readsByAnotherRoute(command: Arguments, part: Part, rules: readonly Rule[]): boolean {
  const args = command.argv.slice(1);
  const { readsIf } = command.syntax;
  if (readsIf && args.some((word) => new RegExp(readsIf).test(word))) return true;
  if (!part.rule && holdsReader(args, rules)) return true;
  return scriptPrintsFile(`${args.join(' ')}\n${part.stdinText ?? ''}`);
}

/** How many arguments of an unknown program may come before a reader's name. */
const MAX_WORDS_BEFORE_READER = 12;

/** An unknown program with a reader and a file among its words: `gsutil cat URL`, but not `alembic upgrade head`. */
function holdsReader(args: readonly string[], rules: readonly Rule[]): boolean {
  return args.slice(0, MAX_WORDS_BEFORE_READER).some((word, at) => {
    const inner = readArguments([...word.replace(/^-/, '').split(' '), ...args.slice(at + 1)], rules);
    return inner.syntax.text?.lendsName && describeTextTool(inner).files?.length;
  });
}

/** An inline script that prints what it read, or opens a source file without writing any. */
function scriptPrintsFile(script: string): boolean {
  if (!READS_FILE.test(script)) return false;
  const namesSource = script.split(/['"]/).some((word) => SOURCE_FILE.test(word) && !word.endsWith('.json'));
  return PRINTS_WHAT_IT_READ.test(script) || (namesSource && !WRITES_FILE.test(script));
}

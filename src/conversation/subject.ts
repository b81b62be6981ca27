// What a call asks for, as far as its command or arguments tell.
import { quickHash } from '../model/hash.js';
import { programName } from '../model/names.js';
import type { Part } from '../model/part.js';
import { findFlag } from '../plan/flags.js';
import { planLine } from '../plan/plan.js';
import { parseLine, type SimpleCommand } from '../plan/shell.js';
import { DEFAULT_SETTINGS } from '../settings/settings.js';
import { type AgentCall, habitsOf, namesFor, pathOf, textField } from './input.js';
import { type LineRange, rangeOf } from './numbers/asked-range.js';
import type { Numbering } from './numbers/prefixes.js';
import { printsEnvironment, usuallyHoldsSecrets } from './secret-files.js';
import { patchedFiles, type Written, writtenBy } from './written.js';

export interface Subject extends LineRange {
  /** Equal for calls that ask the same thing. */
  request: number;
  /** The files whose text it may print. */
  files: string[];
  /** Set when it prints one file and nothing else. */
  file?: string;
  /** Set when a number at the start of a line may be the tool's, and not the file's. */
  numbering?: Numbering;
  /** Set when a shell line numbers every file that it prints, so that no file's own text can pass for a number. */
  numbersEveryFile?: boolean;
  /** Whether a last line without a newline says nothing about the file. */
  isExcerpt?: boolean;
  /** Whether it prints files and nothing else. */
  onlyReads: boolean;
  /** Set when it searches: the file, if it searches only one. */
  searches?: { file?: string };
  /** Whether it may print a diff. */
  showsChanges?: boolean;
  changesFiles: boolean;
  written: Written[];
  /** Whether it prints the environment, or reads or writes a file that usually holds secrets. */
  touchesSecrets: boolean;
}

const NUMBERS_LINES = /(?:^|[\s;&|(])(?:nl|cat -[a-zA-Z]*n[a-zA-Z]*)(?:\s|$)|\bprintf? [^;}]{0,40}\bF?NR\b/;
const CHANGES_FILES = /\b(?:sed|perl) -\w*i|<<|\bapply_patch\b|\bgit (?:apply|checkout|restore|stash|rebase|merge)\b/;
const EXPANDS = /[*?$`[{]/;
/** `config/secrets` is a path, whereas `secrets` alone may be a subcommand or a pattern. */
const LOOKS_LIKE_PATH = /[./]/;

/** A call is asked about before and after its delivery, and its line is parsed for that only once. */
const subjects = new WeakMap<AgentCall, Subject>();

export function subjectOf(call: AgentCall): Subject {
  const known = subjects.get(call);
  if (known) return known;
  const { named, showsEnvironment, ...asked } = call.kind === 'shell' ? askedByLine(call) : askedByTool(call);
  const written = writtenBy(call);
  const paths = [...named, ...written.map(({ file }) => file), ...patchedFiles(call).map(({ path }) => path)];
  const subject = { ...asked, written, touchesSecrets: showsEnvironment || paths.some(usuallyHoldsSecrets) };
  subjects.set(call, subject);
  return subject;
}

/** `named` holds every word that may be the path of a file that the call opens. */
type Asked = Omit<Subject, 'written' | 'touchesSecrets'> & { named: string[]; showsEnvironment?: boolean };

function askedByTool(call: AgentCall): Asked {
  const { kind, tool, input, numberedFrom } = call;
  const incidental = namesFor(call, 'incidental');
  const matters = (name: string): boolean => !incidental.includes(name) && !name.startsWith('timeout');
  const asked = JSON.stringify(input, (name, value) => (matters(name) ? value : undefined));
  const path = pathOf(call);
  const quotesFile = kind === 'read' || kind === 'edit';
  const givesContext = kind === 'search' && /"(?:-[ABC]|context)":[1-9]/.test(asked);
  const isBare = numberedFrom !== undefined || habitsOf(call).reads === 'bare';
  return {
    request: quickHash(`${kind} ${tool} ${asked} ${numberedFrom}`),
    named: path ? [path] : [],
    files: path && (quotesFile || givesContext) ? [path] : [],
    file: quotesFile ? path : undefined,
    firstNumber: numberedFrom ?? (isBare && kind === 'read' ? firstNumberAsked(call) : undefined),
    numbering: givesContext ? 'grep' : quotesFile && !isBare ? 'tool' : undefined,
    isExcerpt: /"(?:limit|end_line|view_range)":/.test(asked),
    onlyReads: kind === 'read' && !call.exit,
    searches: kind === 'search' ? { file: path } : undefined,
    changesFiles: kind === 'edit',
  };
}

function firstNumberAsked(call: AgentCall): number | undefined {
  const { offset, start_line, view_range } = Object(call.input);
  if (offset !== undefined && !habitsOf(call).offsetCountsFromOne) return undefined;
  const first = offset ?? start_line ?? view_range?.[0] ?? 1;
  return Number.isInteger(first) && first > 0 ? first : undefined;
}

function askedByLine(call: AgentCall): Asked {
  const { command = '', input, exit } = call;
  const { parts } = call.plan ?? planLine(command, DEFAULT_SETTINGS);
  const reads = parts.filter(({ textTool }) => textTool === 'reader');
  const searches = parts.filter(({ textTool }) => textTool === 'search');
  const withContext = searches.filter(givesNumberedContext);
  const file = parts.length === 1 ? onlyFileOf(reads) : undefined;
  const numbersLines = NUMBERS_LINES.test(command);
  return {
    request: quickHash(`${textField(input, ...namesFor(call, 'directory'))} ${command}`),
    named: parts.flatMap(({ files, argv }) => files ?? argv.filter((word) => LOOKS_LIKE_PATH.test(word))),
    showsEnvironment: parts.some(({ argv }) => printsEnvironment(programName(argv[0] ?? ''))),
    files: [...reads, ...withContext].flatMap((part) => part.files ?? []),
    file,
    ...(file && !exit && parts[0]?.output === 'read' && rangeOf(command)),
    numbering: withContext.length > 0 ? 'grep' : numbersLines ? 'cat' : undefined,
    numbersEveryFile: numbersLines && numberingPipelines(command) >= Math.max(reads.length, 1),
    onlyReads: !exit && parts.every(({ output, echoes }) => output === 'read' || echoes),
    searches: parts.some(({ output }) => output === 'search') ? { file: onlyFileOf(searches) } : undefined,
    showsChanges: parts.some(mayPrintDiff),
    changesFiles: CHANGES_FILES.test(command),
  };
}

/** `git diff | tail` is planned as a read, so that it stays exact. Its rule still tells what it is. */
function mayPrintDiff({ output, rule, files = [] }: Part): boolean {
  const printed = output === 'read' && files.length === 0 ? rule?.output : output;
  return printed === 'diff' || printed === 'history';
}

function onlyFileOf(parts: readonly Part[]): string | undefined {
  const [file, ...others] = parts.flatMap((part) => part.files ?? []);
  return parts.length === 1 && others.length === 0 && !EXPANDS.test(file ?? '') ? file : undefined;
}

function numberingPipelines(command: string): number {
  const numbers = ({ argv }: SimpleCommand): boolean => {
    const program = programName(argv[0] ?? '');
    return program === 'nl' || (program === 'cat' && argv.some((word) => /^-[a-zA-Z]*[nb]|^--number/.test(word)));
  };
  return parseLine(command).pipelines.filter(({ stages }) => stages.some(numbers)).length;
}

const givesNumberedContext = ({ flags }: Part): boolean =>
  Boolean(findFlag(flags, ['-n', '--line-number']) && findFlag(flags, ['-A', '-B', '-C', '--context']));

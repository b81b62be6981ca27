// What a call asks for, as far as its command or arguments tell.

import { quickHash } from '../model/hash.js';
import { programName } from '../model/names.js';
import type { Part } from '../model/part.js';
import { findFlag } from '../plan/flags.js';
import { planLine } from '../plan/plan.js';
import { parseLine, type SimpleCommand } from '../plan/shell.js';
import { DEFAULT_SETTINGS } from '../settings/settings.js';
import { type AgentCall, pathOf, textField } from './input.js';
import type { Numbering } from './numbers/prefixes.js';

export interface Subject {
  /** Equal for calls that ask the same thing. */
  target: number;
  /** The files whose text it may print. */
  files: string[];
  /** Set when it prints one file and nothing else. */
  file?: string;
  /** The number in that file of the first line, when the lines do not carry their own. */
  firstNumber?: number;
  /** How many lines a command asks for from there. */
  lineCount?: number;
  /** Set when a number at the start of a line may be the tool's, not the file's: as `cat -n` or as `grep -n` puts it. */
  numbering?: Numbering;
  /** Set when a shell line numbers every file that it prints, so that no file's own text can pass for a number. */
  numbersEveryFile?: boolean;
  /** Whether a last line without a newline says nothing about the file. */
  isExcerpt?: boolean;
  /** Whether it prints files and nothing else. */
  onlyReads: boolean;
  changesFiles: boolean;
}

/** Arguments that describe a call or pace it, and do not change its result. */
const INCIDENTAL = /^(?:description|toolAction|toolSummary|timeout\w*)$/;
/** Hosts whose read tool gives a file's bare text. */
const BARE_READERS = ['pi', 'gemini', 'copilot'];
const NUMBERS_LINES = /(?:^|[\s;&|(])(?:nl|cat -[a-zA-Z]*n[a-zA-Z]*)(?:\s|$)|\bprintf? [^;}]{0,40}\bF?NR\b/;
const CHANGES_FILES = /\b(?:sed|perl) -\w*i|<<|\bapply_patch\b|\bgit (?:apply|checkout|restore|stash|rebase|merge)\b/;

/** A call is asked about before and after its delivery, and its line is parsed for that only once. */
const subjects = new WeakMap<AgentCall, Subject>();

export function subjectOf(call: AgentCall): Subject {
  const subject = subjects.get(call) ?? (call.kind === 'shell' ? subjectOfLine(call) : subjectOfTool(call));
  subjects.set(call, subject);
  return subject;
}

function subjectOfTool(call: AgentCall): Subject {
  const asked = JSON.stringify(call.input, (name, value) => (INCIDENTAL.test(name) ? undefined : value));
  const quotesFile = call.kind === 'read' || call.kind === 'edit';
  const givesContext = call.kind === 'search' && /"(?:-[ABC]|context)":[1-9]/.test(asked);
  const path = quotesFile || givesContext ? pathOf(call) : undefined;
  const isBare = call.numberedFrom !== undefined || BARE_READERS.includes(call.agent ?? '');
  return {
    target: quickHash(`${call.kind} ${call.tool} ${asked} ${call.numberedFrom}`),
    files: path ? [path] : [],
    file: quotesFile ? path : undefined,
    firstNumber: call.numberedFrom ?? (isBare && call.kind === 'read' ? firstNumberAsked(call) : undefined),
    numbering: givesContext ? 'grep' : quotesFile && !isBare ? 'tool' : undefined,
    isExcerpt: /"(?:limit|end_line|view_range)":/.test(asked),
    onlyReads: call.kind === 'read' && !call.exit,
    changesFiles: call.kind === 'edit',
  };
}

/** Only Pi's `offset` is known to count from 1. */
function firstNumberAsked({ agent, input }: AgentCall): number | undefined {
  const { offset, start_line, view_range } = Object(input);
  if (offset !== undefined && agent !== 'pi') return undefined;
  const first = offset ?? start_line ?? view_range?.[0] ?? 1;
  return Number.isInteger(first) && first > 0 ? first : undefined;
}

function subjectOfLine({ command = '', input, exit }: AgentCall): Subject {
  const { parts } = planLine(command, DEFAULT_SETTINGS);
  const reads = parts.filter(({ textTool }) => textTool === 'reader');
  const searches = parts.filter((part) => part.textTool === 'search' && givesNumberedContext(part));
  const files = [...reads, ...searches].flatMap((part) => part.files ?? []);
  const file =
    parts.length === 1 && reads.length === 1 && files.length === 1 && !/[*?$`[{]/.test(files.join())
      ? files[0]
      : undefined;
  return {
    target: quickHash(`${textField(input, 'workdir', 'Cwd', 'dir_path')} ${command}`),
    files,
    file,
    ...(file && !exit && parts[0]?.output === 'read' && rangeOf(command)),
    numbering: searches.length > 0 ? 'grep' : NUMBERS_LINES.test(command) ? 'cat' : undefined,
    numbersEveryFile: NUMBERS_LINES.test(command) && numberingPipelines(command) >= Math.max(reads.length, 1),
    onlyReads: !exit && parts.every(({ output, echoes }) => output === 'read' || echoes),
    changesFiles: CHANGES_FILES.test(command),
  };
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

type Range = Pick<Subject, 'firstNumber' | 'lineCount'>;

function rangeOf(command: string): Range {
  const [pipeline, ...others] = parseLine(command).pipelines.filter(({ stages }) => stages[0]?.argv[0] !== 'cd');
  if (!pipeline || pipeline.repeats || others.length > 0) return {};
  let [firstNumber, lineCount] = [1, Number.POSITIVE_INFINITY];
  for (const { argv } of pipeline.stages) {
    const words = [programName(argv[0] ?? ''), ...argv.slice(1)].join('\t');
    const match = RANGE_READERS.map((reader) => reader.exec(words)).find(Boolean);
    const { first = 1, last = Number.POSITIVE_INFINITY } = match?.groups ?? {};
    if (!match || Number(first) < 1) return {};
    firstNumber += Number(first) - 1;
    lineCount = Math.min(lineCount, Number(last)) - Number(first) + 1;
  }
  return { firstNumber, lineCount };
}

/** Readers that print one unbroken range, by their words joined with tabs. */
const RANGE_READERS = [
  /^cat(?:\t[^-\t][^\t]*)?$/,
  /^head(?:\t-(?:n\t?)?(?<last>\d+))?(?:\t[^-\t][^\t]*)?$/,
  /^tail\t-n\t?\+(?<first>\d+)(?:\t[^-\t][^\t]*)?$/,
  /^sed\t-n\t(?<first>\d+),(?:(?<last>\d+)|\+\d+|\$)p(?:\t[^-\t][^\t]*)?$/,
  /^awk\tNR *>= *(?<first>\d+) *&& *NR *<= *(?<last>\d+)(?:\t[^-\t][^\t]*)?$/,
];

import { isMode, type Mode } from '../model/mechanisms.js';
import { programName } from '../model/names.js';
import { type Part, staysExact } from '../model/part.js';
import type { Plan } from '../model/plan.js';
import type { Settings } from '../settings/settings.js';
import { type Arguments, readArguments } from './arguments.js';
import { findRule, isEcho, planCommand } from './command.js';
import { type Pipeline, parseLine, type SimpleCommand } from './shell.js';
import { pipeInto } from './stages.js';
import { startsWithWords } from './words.js';
import { innerCommand } from './wrappers.js';

/** Wrappers and shells inside each other. Real lines stay under five. */
const MAX_NESTING = 16;

/** What planning one line learns on the way. */
interface Findings {
  settings: Settings;
  exactBecause?: string;
  leftAlone?: boolean;
  hidesStatus: boolean;
  mode?: Mode;
}

export function planLine(text: string, settings: Settings): Plan {
  // As a closing comment, or as a command of its own, the bypass leaves the host's rules for the command working.
  const asked = (/\s# *RCLM_MODE=(\w+)\s*$/.exec(text.slice(-40)) ??
    /^\s*true RCLM_MODE=(\w+)\s*[;&\n]/.exec(text))?.[1];
  const found: Findings = { settings, hidesStatus: false, mode: isMode(asked) ? asked : undefined };
  const all = partsOfLine(text, found, 0);
  const parts = all.filter((part) => part.output !== 'silent' || part.echoes);
  const printing = parts.filter((part) => !part.echoes);
  if (parts.some((part) => part.output === 'interactive')) found.exactBecause ??= 'it starts an interactive program';
  const sealed = found.exactBecause !== undefined;
  if (printing.length > 0 && printing.every(staysExact))
    found.exactBecause ??= 'it prints only files, prose or machine formats';
  return {
    parts,
    exactBecause: found.exactBecause,
    sealed,
    leftAlone: found.leftAlone,
    finishes: all.every((part) => part.finishes),
    unattended: all.every((part) => part.unattended),
    hidesStatus: found.hidesStatus,
    mode: found.mode,
    family: familyOf(printing),
  };
}

function partsOfLine(text: string, found: Findings, depth: number): Part[] {
  const line = parseLine(text);
  if (line.error || depth > MAX_NESTING) {
    found.exactBecause ??= `the line does not parse: ${line.error ?? `it nests more than ${MAX_NESTING} deep`}`;
    return [{ argv: [], output: 'answer', wrapperRules: [], finishes: false, unattended: false }];
  }
  const pipesHide = line.forms.has('pipeline') && !/\bset +-\w*o +pipefail|\bset +-\w+ +-o +pipefail/.test(text);
  const laterHides = line.forms.has('or') || line.forms.has('sequence') || line.forms.has('loop-or-conditional');
  found.hidesStatus ||= pipesHide || (laterHides && !/^\s*set +-\w*o +pipefail *[;\n][^;\n]*$/.test(text));

  const parts = line.pipelines.flatMap((pipeline) => partsOfPipeline(pipeline, found, depth));
  // `echo "$(cat f)"` is a read, and so may be `x=$(cat f); echo "$x"`.
  const inner = { ...found };
  const substituted = line.substituted.flatMap((pipeline) => partsOfPipeline(pipeline, inner, depth + 1));
  // So may the output of a command that the user wants left alone.
  if (inner.leftAlone) {
    found.leftAlone = true;
    found.exactBecause ??= inner.exactBecause;
  }
  const holdsFile =
    substituted.some((part) => part.output === 'read' || part.output === 'diff') ||
    /\$\(<|\bdone\s*<\s*[^<(\s]/.test(text);
  return parts.map((part) => {
    const echoesValue = isEcho(part) && part.output === 'answer' && !part.echoes;
    return holdsFile && echoesValue
      ? { ...part, output: 'read', because: 'it may print a file that was substituted' }
      : part;
  });
}

function partsOfPipeline({ stages, repeats, background }: Pipeline, found: Findings, depth: number): Part[] {
  const { rules } = found.settings;
  let parts: Part[] = [];
  const copies: Part[] = [];
  for (const stage of stages) {
    const parsed = readArguments(stage.argv, rules);
    const own = partsOfCommand(stage, parsed, found, depth);
    const [only] = own;
    if (parts.length > 0 && only && own.length === 1 && !parsed.syntax.wraps?.takesInput) {
      const filter = readArguments(only.argv, rules);
      parts = parts.map((upstream) => pipeInto(upstream, filter, only));
    } else parts = [...parts.map(muted), ...own];
    if (stage.stdoutToFile) parts = parts.map(muted);
    if (copiesToDevice(parsed)) copies.push(...parts);
  }
  return [...copies, ...parts].map((part) => ({
    ...part,
    unordered: part.unordered || repeats || background,
    finishes: part.finishes && !repeats && !background,
  }));
}

/** `tee /dev/stderr` shows its input whatever the later stages do with it. */
function copiesToDevice({ syntax, words }: Arguments): boolean {
  return syntax.text?.operands === 'copies' && words.some((word) => word.startsWith('/dev/') && word !== '/dev/null');
}

/** Output that goes elsewhere. A program's errors may still show, so only a text tool counts as silent. */
function muted(part: Part): Part {
  const keepsType = part.rule !== undefined && Object.keys(part.rule.patterns).length > 0 && !staysExact(part);
  return { ...part, echoes: undefined, output: keepsType ? part.output : part.rule ? 'silent' : 'answer' };
}

function partsOfCommand(command: SimpleCommand, parsed: Arguments, found: Findings, depth: number): Part[] {
  const { rules, leaveAlone } = found.settings;
  const { RCLM_MODE } = command.assignments;
  if (isMode(RCLM_MODE)) found.mode ??= RCLM_MODE;
  const { words, syntax } = parsed;
  const listed = leaveAlone.find((entry) => isListed(words, entry.trim().split(/\s+/)));
  found.leftAlone ||= listed !== undefined;
  if (listed) found.exactBecause ??= `the settings say to leave "${listed}" alone`;
  if (runsRclm(command)) found.exactBecause ??= "it prints rclm's own output, which is never reduced again";

  const wrapped = innerCommand(parsed, command.stdinText);
  if (!wrapped) return [planCommand(command, parsed, rules)];
  const { inner, assignments } = wrapped;
  const parts =
    typeof inner === 'string' || depth > MAX_NESTING
      ? partsOfLine(String(inner), found, depth + 1)
      : partsOfCommand({ ...command, argv: inner, assignments }, readArguments(inner, rules), found, depth + 1);
  const wrapperRule = findRule(words, rules);
  return parts.map((part) => ({
    ...part,
    maxLines: syntax.wraps?.takesInput ? undefined : part.maxLines,
    unattended: part.unattended && !syntax.wraps?.prompts,
    wrapperRules: wrapperRule ? [wrapperRule, ...part.wrapperRules] : part.wrapperRules,
  }));
}

/** A script counts however it is started: `./deploy.sh` and `bash scripts/deploy.sh` are both `deploy.sh`. */
function isListed(words: readonly string[], entry: readonly string[]): boolean {
  if (startsWithWords(words, entry)) return true;
  const [, script = '', ...rest] = words;
  return /[./]/.test(script) && startsWithWords([programName(script), ...rest], entry);
}

function runsRclm({ argv }: SimpleCommand): boolean {
  const printsOutput = (word = ''): boolean => /^(?:run|recall|recall-result|read)$/.test(word);
  return argv.some((word, at) => /^rclm(?:\.js)?$/.test(programName(word)) && (at === 0 || printsOutput(argv[at + 1])));
}

function familyOf(parts: readonly Part[]): string {
  const names = new Set(
    parts.map(({ rule, output }) =>
      output === 'read' ? 'read' : rule ? (rule.source ? 'user-rule' : rule.name) : 'unknown',
    ),
  );
  return names.size > 1 ? 'compound' : ([...names][0] ?? 'unknown');
}

import { isMode, type Mode } from '../model/mechanisms.js';
import { type Part, staysExact } from '../model/part.js';
import type { Plan } from '../model/plan.js';
import type { Settings } from '../settings/settings.js';
import { findRule, planCommand } from './command.js';
import { type Pipeline, parseLine, type SimpleCommand } from './shell.js';
import { pipeInto } from './stages.js';
import { leadingWords, programName, startsWithWords } from './words.js';
import { unwrap } from './wrappers.js';

/** Wrappers and shells inside each other. Real lines stay under five. */
const MAX_NESTING = 16;

/** What planning one line learns on the way. */
interface Findings {
  settings: Settings;
  exactBecause?: string;
  hidesStatus: boolean;
  mode?: Mode;
}

export function planLine(text: string, settings: Settings): Plan {
  // As a closing comment, the bypass leaves the host's rules for the command working.
  const asked = /\s# *RCLM_MODE=(\w+)\s*$/.exec(text.slice(-40))?.[1];
  const found: Findings = { settings, hidesStatus: false, mode: isMode(asked) ? asked : undefined };
  const all = partsOfLine(text, found, 0);
  const parts = all.filter((part) => part.output !== 'silent' || part.echoes);
  const printing = parts.filter((part) => !part.echoes);
  if (parts.some((part) => part.output === 'interactive')) found.exactBecause ??= 'it starts an interactive program';
  const sealed = found.exactBecause !== undefined;
  if (printing.length > 0 && printing.every(staysExact))
    found.exactBecause ??= 'it prints only files or machine formats';
  return {
    parts,
    exactBecause: found.exactBecause,
    sealed,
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
  const substituted = line.substituted.flatMap((pipeline) => partsOfPipeline(pipeline, { ...found }, depth + 1));
  const holdsFile =
    substituted.some((part) => part.output === 'read' || part.output === 'diff') ||
    /\$\(<|\bdone\s*<\s*[^<(\s]/.test(text);
  return parts.map((part) => {
    const echoesValue =
      /^(?:echo|printf)$/.test(programName(part.argv[0] ?? '')) && part.output === 'answer' && !part.echoes;
    return holdsFile && echoesValue
      ? { ...part, output: 'read', because: 'it may print a file that was substituted' }
      : part;
  });
}

function partsOfPipeline({ stages, repeats, background }: Pipeline, found: Findings, depth: number): Part[] {
  let parts: Part[] = [];
  const copies: Part[] = [];
  for (const stage of stages) {
    const own = partsOfCommand(stage, found, depth);
    const [only] = own;
    const isFilter = parts.length > 0 && only && own.length === 1 && programName(stage.argv[0] ?? '') !== 'xargs';
    parts = isFilter
      ? parts.map((upstream) => pipeInto(upstream, { ...stage, argv: only.argv }, only))
      : [...parts.map(muted), ...own];
    if (stage.stdoutToFile) parts = parts.map(muted);
    if (stage.argv[0] === 'tee' && stage.argv.some((word) => word.startsWith('/dev/') && word !== '/dev/null'))
      copies.push(...parts);
  }
  return [...copies, ...parts].map((part) => ({
    ...part,
    unordered: part.unordered || repeats || background,
    finishes: part.finishes && !repeats && !background,
  }));
}

/** Output that goes elsewhere. A program's errors may still show, so only a text tool counts as silent. */
function muted(part: Part): Part {
  const keepsType = part.rule !== undefined && Object.keys(part.rule.patterns).length > 0 && !staysExact(part);
  return { ...part, echoes: undefined, output: keepsType ? part.output : part.rule ? 'silent' : 'answer' };
}

function partsOfCommand(command: SimpleCommand, found: Findings, depth: number): Part[] {
  const { rules, leaveAlone } = found.settings;
  const { RCLM_MODE } = command.assignments;
  if (isMode(RCLM_MODE)) found.mode ??= RCLM_MODE;
  const words = leadingWords(command.argv);
  const listed = leaveAlone.find((entry) => startsWithWords(words, entry.trim().split(/\s+/)));
  if (listed) found.exactBecause ??= `the settings say to leave "${listed}" alone`;
  if (
    command.argv.some(
      (word, at) =>
        /^rclm(?:\.js)?$/.test(programName(word)) &&
        (at === 0 || /^(?:run|recall|recall-result|read)$/.test(command.argv[at + 1] ?? '')),
    )
  ) {
    found.exactBecause ??= "it prints rclm's own output, which is never reduced again";
  }

  const wrapped = unwrap(command.argv, command.stdinText);
  if (!wrapped) return [planCommand(command, rules)];
  const { inner, assignments, prompts } = wrapped;
  const parts =
    typeof inner === 'string' || depth > MAX_NESTING
      ? partsOfLine(String(inner), found, depth + 1)
      : partsOfCommand({ ...command, argv: inner, assignments }, found, depth + 1);
  const wrapperRule = findRule(command.argv, rules);
  return parts.map((part) => ({
    ...part,
    unattended: part.unattended && !prompts,
    wrapperRules: wrapperRule ? [wrapperRule, ...part.wrapperRules] : part.wrapperRules,
  }));
}

function familyOf(parts: readonly Part[]): string {
  const names = new Set(
    parts.map(({ rule, output }) =>
      output === 'read' ? 'read' : rule ? (rule.source ? 'user-rule' : rule.name) : 'unknown',
    ),
  );
  return names.size > 1 ? 'compound' : ([...names][0] ?? 'unknown');
}

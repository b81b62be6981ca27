// Parses a run: its steps and lanes, the role of each line, and the items that the lines form.
import type { BudgetName } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import type { Rule } from '../../model/rule.js';
import { byLane } from '../../unwrap/lanes.js';
import type { Context } from '../reader.js';
import { isSetUp, oneStep, type Step, stepsOf } from './ci-steps.js';
import { findFrames } from './frames.js';
import { type Item, itemsOf } from './items.js';
import { readMentions } from './mentions.js';
import { isNoise, knownRoles, type Role, type RunLine, withRoles } from './roles.js';
import { detectRules, plannedRules } from './rules.js';
import { findVital, type Vital } from './vital.js';

export interface Run {
  /** In the order of the output. */
  items: Item[];
  /** Those that only name a failed test whose report is elsewhere, and the reports that the closing list names. */
  repeats: Set<Item>;
  listed: Set<Item>;
  /** The step of a CI log that each heading or item is in, by the line that names it. */
  stepOf: Map<Item, Line>;
  steps: Step[];
  /** The steps that are not read, because another one failed or they only set the job up. */
  skipped: Set<Step>;
  /** The last lines of each part that failed or gave no verdict. */
  endings: RunLine[][];
  vital: Vital;
  rules: Rule[];
  budget: BudgetName;
  isLog: boolean;
  /** The agent cut the output itself, with `head` or `tail`. */
  isCut: boolean;
  /** It is part of a script's or a tool's answer, so all of it may be wanted. */
  isAnswer: boolean;
  hasPassed: boolean;
  hasFailedTests: boolean;
  groups: boolean;
  skimmed: boolean;
}

/** Looking for other tools costs milliseconds, so it is skipped when the planned ones explain nearly every line. */
const MIN_LINES_TO_DETECT = 12;

/** `wasTimed` says that each line had a CI service's time before it. */
export function parseRun(lines: readonly Line[], context: Context, wasTimed: boolean): Run {
  const { parts, call } = context;
  const isPicked = parts.some(({ picked }) => picked);
  // Among lines that the agent picked, a step's title says nothing of the lines below it.
  const steps = isPicked ? [oneStep(lines)] : byJob(lines).flatMap(stepsOf);
  const hasFailedStep = steps.some(({ hasFailed }) => hasFailed);
  const skipped = new Set(steps.filter((step) => !step.hasFailed && (hasFailedStep || isSetUp(step))));
  const read = steps.filter((step) => !skipped.has(step));
  const { rules, known } = rulesFor(steps, read, context);

  const parsed = read.flatMap((step) =>
    byLane(step.lines).map((lane) => ({ step, ...parseLane(lane, rules, isPicked, known) })),
  );
  const items = parsed.flatMap((lane) => lane.items).sort((a, b) => a.head.index - b.head.index);
  const repeats = new Set(parsed.flatMap((lane) => [...lane.repeats]));
  const hasFailures = items.some(({ kind }) => kind === 'failed test' || kind === 'error');
  const hasFailedTests = items.some(({ kind }) => kind === 'failed test');
  const hasSteps = hasFailedStep || steps.some(({ title }) => title);
  const isLog = hasSteps || wasTimed || parts.some(({ output }) => output === 'log');
  const isCut = isPicked || parts.some(({ cut }) => cut);
  const isAnswer = isPicked || mayBeAnswer(context, rules, isLog);
  const hasPassed = !hasFailures && !context.mayHaveFailed;
  return {
    items,
    repeats,
    listed: new Set(parsed.flatMap((lane) => [...lane.listed])),
    stepOf: new Map(
      parsed.flatMap(({ step: { title }, items: own }) => (title ? own.map((item) => [item, title]) : [])),
    ),
    steps,
    skipped,
    endings: endingsOf(items, read, hasFailedStep),
    vital: findVital(mayBeVital(items, repeats), unreadLines(steps, skipped), {
      exitedNonZero: Boolean(call.exit),
      hasDied: hasFailedTests && !items.some(({ kind }) => kind === 'outcome'),
    }),
    rules,
    budget: budgetOf({ isAskedFor: isCut || isAnswer, isLog: isLog && !hasFailedStep, hasPassed }),
    isLog,
    isCut,
    isAnswer,
    hasPassed,
    hasFailedTests,
    groups: context.allows('grouping'),
    skimmed: context.skimmed,
  };
}

function budgetOf({ isAskedFor, isLog, hasPassed }: Record<'isAskedFor' | 'isLog' | 'hasPassed', boolean>): BudgetName {
  if (isAskedFor) return 'answer';
  if (isLog) return 'log';
  return hasPassed ? 'success' : 'failure';
}

/** A log of several jobs has the job's name before a tab. */
function byJob(lines: readonly Line[]): Line[][] {
  const jobs = new Map<string, Line[]>();
  for (const line of lines) {
    const job = line.lane.slice(0, Math.max(0, line.lane.indexOf('\t')));
    (jobs.get(job) ?? jobs.set(job, []).get(job))?.push(line);
  }
  return [...jobs.values()];
}

/** `known` has the roles of all the lines that are read, if no further rule has turned up to change them. */
function rulesFor(
  steps: readonly Step[],
  read: readonly Step[],
  { parts, rules }: Context,
): { rules: Rule[]; known?: (Role | undefined)[] } {
  const planned = plannedRules(parts);
  const lines = read.flatMap((step) => step.lines);
  const roles = knownRoles(lines, planned);
  const unknown = lines.filter((_, at) => !roles[at]);
  const isExplained = unknown.length < MIN_LINES_TO_DETECT && roles.some((role) => role && role !== 'blank');
  const titles = steps.flatMap(({ title }) => title ?? []).slice(0, 1);
  const detected = isExplained && titles.length === 0 ? [] : detectRules([...titles, ...unknown], rules);
  const all = [...new Set([...planned, ...detected])];
  return { rules: all, known: all.length === planned.length ? roles : undefined };
}

function parseLane(
  lines: readonly Line[],
  rules: readonly Rule[],
  isPicked: boolean,
  ofAll?: (Role | undefined)[],
): ReturnType<typeof readMentions> {
  const known = ofAll?.length === lines.length ? ofAll : knownRoles(lines, rules);
  const frames = isPicked ? [] : findFrames(lines);
  // The agent chose these lines itself, so none of them is routine.
  const asPicked = (line: RunLine): RunLine => (isNoise(line.role) ? { ...line, role: 'other' } : line);
  const labelled = withRoles(lines, known, frames);
  const isSameTool = (head: RunLine, line: RunLine): boolean =>
    rules.some(
      (rule) => knownRoles([head, line], [rule]).every(Boolean) && knownRoles([head], [rule])[0] === head.role,
    );
  return readMentions(itemsOf(isPicked ? labelled.map(asPicked) : labelled, isSameTool));
}

/** Between warnings or a known tool's lines, a script that worked may have printed its answer. So may an unknown tool. */
function mayBeAnswer({ call, parts }: Context, rules: readonly Rule[], isLog: boolean): boolean {
  if (call.kind === 'other') return !isLog || !parts.some(({ rule }) => rule);
  const isScript = parts.some(({ rule }) => rule?.output === 'answer');
  return isScript && !call.exit && !isLog && !rules.some(({ output }) => output === 'tests');
}

/** A passing test, or quoted source, may have "error" in it and mean nothing by that. */
function mayBeVital(items: readonly Item[], repeats: ReadonlySet<Item>): RunLine[] {
  const startsPass = ({ kind, head }: Item, at: number): boolean =>
    kind === 'heading' && head.isKnown && items[at + 1]?.head.role === 'passed';
  const said = items
    .filter((item, at) => !startsPass(item, at))
    .flatMap((item) => (!repeats.has(item) ? item.lines : item.head.role === 'listed' ? [item.head] : []));
  return said.filter(({ role }) => role !== 'passed' && role !== 'blank').sort((a, b) => a.index - b.index);
}

function unreadLines(steps: readonly Step[], skipped: ReadonlySet<Step>): Line[] {
  return steps.flatMap((step) => [step.title ?? [], step.header, skipped.has(step) ? step.lines : []].flat());
}

function endingsOf(items: readonly Item[], steps: readonly Step[], hasFailedStep: boolean): RunLine[][] {
  const said = items
    .flatMap(({ lines }) => lines.filter(({ role }) => role !== 'blank'))
    .sort((a, b) => a.index - b.index);
  if (!hasFailedStep) return [said];
  return steps.map(({ lines }) => {
    const end = lines.findLast(({ body }) => body.startsWith('##[error]'))?.index ?? 0;
    return said.filter(({ index, role }) => index < end && index >= (lines[0]?.index ?? 0) && !isNoise(role));
  });
}

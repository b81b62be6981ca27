// Gives each line of a run a role: by the patterns of the tools that printed it, else by shapes that any tool uses.
import type { Line } from '../../model/line.js';
import type { PatternRole, Rule } from '../../model/rule.js';
import { bodyOf } from '../../unwrap/lines.js';
import { anyOf, FAILURE, WARNING } from '../signals.js';
import type { Frame } from './frames.js';
import { patternOf } from './rules.js';

/** In order of precedence. A rule's `failure` is a `failed test` for a test runner, and an `error` for other tools. */
const ROLES = [
  'listed',
  'report',
  'outcome',
  'failed test',
  'error',
  'warning',
  'detail',
  'heading',
  'printed',
  'hunk',
  'change',
  'other',
  'quote',
  'passed',
  'banner',
  'routine',
  'blank',
  'frame',
] as const;
export type Role = (typeof ROLES)[number];

export const isNoise = (role: Role): boolean => role === 'routine' || role === 'passed';

export interface RunLine extends Line {
  readonly role: Role;
  /** Whether a rule's pattern gave the role. Otherwise it is a guess from the line's shape. */
  readonly isKnown: boolean;
  readonly frame?: Frame;
}

const TIME_TAKEN = /(?: +[([]?(?:after |in )?[\d.]+ ?(?:m?s|sec(?:onds)?)[)\]]?)?\.?/.source;
const PASSED = anyOf(
  /^\s*(?:\[\w+\] +)?(?:[✓✔√✅]\uFE0F?|ok \d+|\[ *(?:PASS(?:ED)?|OK|[Pp]ass(?:ed)?|[✓✔]) *\]|PASS(?:ED)?:?|\(pass\)) +\S/,
  new RegExp(`(?:\\.\\. ?|(?<!\\b\\d+|not|[Aa]ll \\w+) )\\[?(?:ok|OK|PASS(?:ED)?|[Pp]assed|[✓✔])\\]?${TIME_TAKEN}$`),
  /\S(?::PASS| +\| PASS \|)$|^\s+\[\+\] \S.* [\d.]+m?s\b/,
);
const FAILED = anyOf(
  /^\s*(?:\[\w+\] +)?(?:[✗✘✖✕×⨯❌]\uFE0F?|not ok\b|\[ *(?:FAIL(?:ED|URE)?|[Ff]ail(?:ed)?|[✗✘]) *\]|FAIL(?:ED)?:?|\(fail\)) +\S/,
  new RegExp(`\\w.*(?:\\.\\. ?|(?<!\\b\\d+) )[[* ]*(?:FAIL(?:ED)?|ERROR)[\\]* ]*${TIME_TAKEN}$`),
  /\w:FAIL(?::|$)| \| FAIL \|$|^\s+\[-\] \S.* [\d.]+m?s\b/,
);
/** `PASS  CartTest` is no test, if the suite's tests are ticked off below it. */
const SUITE = /^\s*(?:PASS|FAIL|WARN) +\S+$/;
/** Nor is `Cart | PASS |`, with the suite's totals below it. */
const SUITE_VERDICT = /\| (?:PASS|FAIL) \|$/;
const TICKED = /^\s*[✓✔√✗✘✖✕×⨯]/;
/** The rule that a runner draws between tests, or around a failed test's name. */
export const RULE = /^\s*([-=─━⎯])\1{9,}$/;
/** A line that is a pass in form, and says that something is wrong too. */
const SPOILED = /\b(?:FAIL|ERROR|WARN|TODO|[Ff]laky|FLAKY|(?:attempt|retry) \d)|\b(?:error|warning): \S/;
const TOTALS =
  /\b\d+ (?:\w+ )?(?:passed|failed|passing|failing|failures?|succeeded|pass and)\b|\b(?:passed|failed|failures): *\d/i;
/** Totals this near the end are the verdict, whoever printed them. */
const VERDICT_LINES = 4;
/** With fewer lines that look like passes, they may be anything. */
const MIN_GUESSED_PASSES = 8;

/** Numbered source, its gutter, the carets under it, and the advice that follows. */
const QUOTE =
  /^\s*(?:>\s*)?(?:\d+\s+)?\d+\s*[|│▕]|^\s*➜ +\d+▕|^\s*[|│](?:\s*[~^_+|/-].*)?$|^\s*[~^]+$|^\s*(?:= )?(?:help|note|hint): /;
export const CARETS = /^[\s|│]*\^[~^]*$/;
/** A formatter's or a checker's diff. Its lines are source, whatever they say. */
const HUNK = /^(?:diff --git |@@ -\d|Diff in \S+(?::| at line )\d+:$)/;
const IN_HUNK = /^(?:[ +\\-]|index |(?:new|deleted) file )/;
/** What goes on from a banner: indented lines, or the command after `> `. A blank line ends it. */
const IN_BANNER = /^(?:> |\s)/;
/** `Expected:` and the like, on a line of its own. What is indented below it is the value. */
const VALUE_TITLE =
  /^[\s|#]*(?:expected|got|actual|received|but (?:was|got)|want|have|\w+ (?:example|test case))\b.*[:(]$/i;

export const looksPassed = ({ body }: Line): boolean => PASSED.test(body) && !SPOILED.test(body);

export const endsInTotals = (lines: readonly Line[]): boolean =>
  lines.slice(-VERDICT_LINES).some(({ body }) => TOTALS.test(body));

/** Whether a line is a pass, a failure or a total, as any runner writes them. */
export const looksLikeResult = (line: Line): boolean =>
  looksPassed(line) || FAILED.test(line.body) || TOTALS.test(line.body);

type Table = readonly { role: Role; pattern: RegExp }[];

function tableOf(rules: readonly Rule[]): Table {
  const runners = rules.filter(({ output }) => output === 'tests');
  const others = rules.filter(({ output }) => output !== 'tests');
  const entry = (role: Role, from: readonly Rule[] = rules, name = role as PatternRole): Table => {
    const pattern = patternOf(from, name);
    return pattern ? [{ role, pattern }] : [];
  };
  return [
    ...(['listed', 'report', 'outcome'] as const).flatMap((role) => entry(role)),
    ...entry('failed test', runners, 'failure'),
    ...entry('error', others, 'failure'),
    ...(['warning', 'detail', 'heading', 'printed', 'passed', 'banner', 'routine', 'quote'] as const).flatMap((role) =>
      entry(role),
    ),
  ];
}

/** The role that the rules' patterns give each line, if any. */
export function knownRoles(lines: readonly Line[], rules: readonly Rule[]): (Role | undefined)[] {
  const table = tableOf(rules);
  const roleOf = (body: string): Role | undefined =>
    body === '' ? 'blank' : table.find(({ pattern }) => pattern.test(body))?.role;
  return lines.map(({ text, body }) => {
    if (!body.includes('\n')) return roleOf(body);
    // A line that was redrawn has several states, and is as important as the most important of them.
    const roles = text.split('\n').map((state) => roleOf(bodyOf(state)) ?? 'other');
    const role = ROLES.find((one) => roles.includes(one));
    return role === 'other' ? undefined : role;
  });
}

/** `lines` are one lane's, `known` their roles by the rules, and `frames` the frames among them. */
export function withRoles(
  lines: readonly Line[],
  known: readonly (Role | undefined)[],
  frames: readonly Frame[],
): RunLine[] {
  const frameOf = new Map(frames.flatMap((frame) => frame.lines.map((line) => [line, frame] as const)));
  const passes = new Set(lines.filter((line, at) => !known[at] && looksPassed(line)));
  const isTestRun = passes.size >= MIN_GUESSED_PASSES;
  let inBanner = false;
  let inHunk = false;
  let valueDepth = Number.POSITIVE_INFINITY;
  return lines.map((line, at): RunLine => {
    const { body } = line;
    const byRule = known[at];
    const depth = body.search(/[^\s|#]/);
    const isValue = depth > valueDepth;
    if (!isValue) valueDepth = VALUE_TITLE.test(body) ? depth : Number.POSITIVE_INFINITY;
    inBanner = byRule === 'banner' || (inBanner && IN_BANNER.test(body));

    const frame = byRule === 'outcome' || byRule === 'listed' ? undefined : frameOf.get(line);
    const startsHunk = HUNK.test(body);
    inHunk = startsHunk || (inHunk && IN_HUNK.test(line.text) && byRule !== 'failed test' && byRule !== 'outcome');
    if (inHunk) return withRole(line, startsHunk ? 'hunk' : 'change', false);
    if (frame) return withRole(line, body === '' ? 'blank' : 'frame', false, frame);
    if (inBanner) return withRole(line, 'routine', true);
    if (isValue && (byRule ?? 'quote') === 'quote') return withRole(line, 'detail', false);
    if (byRule) return withRole(line, byRule, true);
    const below = lines[at + 1]?.body ?? '';
    if (isTestRun && SUITE.test(body) && TICKED.test(below)) return withRole(line, 'heading', false);
    if (isTestRun && SUITE_VERDICT.test(body) && TOTALS.test(below)) return withRole(line, 'outcome', false);
    if (isTestRun && passes.has(line)) return withRole(line, 'passed', false);
    if (isTestRun && RULE.test(body) && passes.has(lines[at - 1] as Line)) return withRole(line, 'routine', false);
    if (isRuledName(lines, at)) return withRole(line, 'failed test', true);
    if (at >= lines.length - VERDICT_LINES && depth === 0 && TOTALS.test(body)) return withRole(line, 'outcome', false);
    const role = guessedRole(body, isTestRun);
    return withRole(line, role === 'other' && CARETS.test(below) ? 'quote' : role, false);
  });
}

/** Catch2 names a failed test between two rules, with its place and a row of dots below. */
function isRuledName(lines: readonly Line[], at: number): boolean {
  const bodyAt = (offset: number): string => lines[at + offset]?.body ?? '';
  if (!RULE.test(bodyAt(-1))) return false;
  // The sections that the test was in stand between its name and the second rule.
  let end = 1;
  while (/^ +\S/.test(bodyAt(end))) end++;
  return RULE.test(bodyAt(end)) && bodyAt(end + 2).startsWith('.'.repeat(10));
}

/** Spreading `line` would take ten times as long, and slow down every later use of the result. */
function withRole(line: Line, role: Role, isKnown: boolean, frame?: Frame): RunLine {
  const { index, number, start, end, text, body, lane, changed } = line;
  return { index, number, start, end, text, body, lane, changed, role, isKnown, frame };
}

function guessedRole(body: string, isTestRun: boolean): Role {
  if (QUOTE.test(body)) return 'quote';
  if (isTestRun && TOTALS.test(body)) return 'outcome';
  if (isTestRun && FAILED.test(body)) return 'failed test';
  const failureAt = body.search(FAILURE);
  const warningAt = body.search(WARNING);
  if (warningAt >= 0 && (failureAt < 0 || warningAt < failureAt)) return 'warning';
  return failureAt >= 0 ? 'error' : 'other';
}

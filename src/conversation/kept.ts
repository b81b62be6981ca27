// The lines that show even when the agent has seen them before.
import type { Plan } from '../model/plan.js';
import type { OutputType } from '../model/rule.js';
import { FAILURE } from '../readers/signals.js';
import { type AgentCall, succeeded } from './input.js';
import type { ShownLine } from './lines.js';
import type { Subject } from './subject.js';

/** What a host puts around a result: a tag, a command's status, the fence of untrusted data, or a word on the rest. */
const FRAME = new RegExp(
  [
    /^\s*<\/?(?:untrusted|path>|type>|content>|shellId)/,
    /^\s*(?:Exit [Cc]ode|Script (?:completed|failed)|Process (?:exited|running)|(?:The c|C)ommand exited)/,
    /<untrusted-data-/,
    /^\[\d+ more lines in file/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
/** The line that says whose lines follow, in output of several files. */
const FILE_HEADER = /^(?:diff --(?:git|cc) |==> .* <==$)/;
const HUNK_START = /^@@+ /;
const IN_HUNK = /^(?:[ +\\-]|\n?$)/;
/** With `<` and `>`, a plain `diff` marks its changes. */
const CHANGE = /^(?:[+-]|[<>] )/;
const FAILED_COUNT = /\b[1-9]\d* (?:fail|errors?\b)/;
const FAILED_TEST = /^\s*not ok /;
/** What an assertion found, and where. */
const ERROR_DETAIL = /^E {2,}|^\s*(?:[-+] )?(?:[Ee]xpected|[Rr]eceived|[Aa]ctual|left|right|got|want)\b|^\s*--> /;
const MISMATCH = /\b[Ee]xpected\b.*\b(?:but|got|found)\b|\bgot\b.*\bwant\b/;
/** An error or a heading is complete within this many characters. */
const LINE_START = 400;
const LINES_AFTER_ERROR = 2;
const OUTCOME_LINES = 3;
/** Output that quotes files or names them, in which the word "error" reports nothing. */
const QUOTING: readonly OutputType[] = ['read', 'search', 'listing', 'diff', 'history', 'silent'];

export function isError(line: string): boolean {
  const start = line.slice(0, LINE_START).trimEnd();
  return FAILURE.test(start) || FAILED_COUNT.test(start) || FAILED_TEST.test(start);
}

/** Whether a line tells one failure from another. A count of failures does not: it changes when one is mended. */
export const describesFailure = (line: string): boolean =>
  ERROR_DETAIL.test(line) || (isError(line) && !FAILED_COUNT.test(line.slice(0, LINE_START)));

/** Whether the call failed, or printed an error behind a status that says nothing. */
export function showsFailure(lines: readonly ShownLine[], call: AgentCall, plan?: Plan): boolean {
  return Boolean(call.exit) || (!onlyQuotes(call, plan) && lines.some(({ shown }) => isError(shown)));
}

/** Whether a check found something other than it expected. A compiler may call that a warning, and succeed. */
export function showsMismatch(lines: readonly ShownLine[], call: AgentCall, plan?: Plan): boolean {
  return !onlyQuotes(call, plan) && lines.some(({ shown }) => MISMATCH.test(shown.slice(0, LINE_START)));
}

function onlyQuotes({ kind }: AgentCall, plan?: Plan): boolean {
  return plan ? plan.parts.every(({ output, echoes }) => echoes || QUOTING.includes(output)) : kind !== 'other';
}

/** For each line, whether it is a frame, an edit's report, or part of a failure's errors or outcome. */
export function keptLines(lines: readonly ShownLine[], call: AgentCall, plan?: Plan): boolean[] {
  const kept = lines.map(({ shown }, at) => FRAME.test(shown) || (at === 0 && call.kind === 'edit'));
  if (showsFailure(lines, call, plan)) {
    lines.forEach(({ shown }, at) => {
      if (isError(shown)) kept.fill(true, at, at + 1 + LINES_AFTER_ERROR);
      else if (ERROR_DETAIL.test(shown)) kept[at] = true;
    });
    kept.fill(true, -OUTCOME_LINES);
  } else if (!succeeded(call) && !plan?.parts.every(({ output }) => output === 'read')) {
    kept.fill(true, -1);
  }
  return kept;
}

/** For each line, whether it is in a diff's hunk. A diff always shows its changes, also those that it showed before. */
export function hunkLines(lines: readonly ShownLine[], { showsChanges = false }: Subject): boolean[] {
  let isInHunk = false;
  return lines.map(({ shown }) => {
    // `git diff | tail` has changes with no header above them.
    isInHunk = HUNK_START.test(shown) || (showsChanges && CHANGE.test(shown)) || (isInHunk && IN_HUNK.test(shown));
    return isInHunk;
  });
}

/** Shows the names of files and the line's own separators, and the heading over every line that shows. */
export function showHeadings(lines: readonly ShownLine[], hidden: boolean[], call: AgentCall, plan?: Plan): void {
  const separators = new Set(plan?.parts.flatMap(({ echoes = [] }) => echoes).filter(Boolean));
  const mayGroup = plan ? plan.parts.some(({ output }) => output !== 'read') : call.kind !== 'read';
  let heading: number | undefined;
  lines.forEach(({ text = '', unit }, at) => {
    const isFolded = unit.kind === 'rewritten';
    const next = lines[at + 1];
    if (FILE_HEADER.test(text) || separators.has(text) || (isFolded && text.startsWith('['))) {
      // A mark may count repeats of the line above it.
      hidden.fill(false, isFolded ? Math.max(at - 1, 0) : at, at + 1);
      heading = undefined;
    } else if ((isFolded && next?.unit === unit) || (mayGroup && isHeading(text, next?.shown ?? ''))) heading = at;
    else if (!hidden[at] && heading !== undefined) hidden[heading] = false;
  });
}

/** A hunk's header, a directory over its entries, or a path over its numbered hits. */
function isHeading(text: string, next: string): boolean {
  if (text.length > LINE_START) return false;
  const hit = /^\s*\d+[:-]/;
  return /^@@ |^\S*[./]\S*[:/]$|^\S+\/$/.test(text) || (hit.test(next) && !hit.test(text) && /[./]\w/.test(text));
}

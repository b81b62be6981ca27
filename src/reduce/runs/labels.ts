// Gives each line a role, by the patterns of the tools that printed it.
import type { Part } from '../../model/part.js';
import { PATTERN_ROLES, type PatternRole, type Rule } from '../../model/rule.js';
import { BODY_LENGTH, type Line, type Role } from '../lines.js';
import { FAILURE, WARNING } from '../signals.js';

/** Terminal codes, bytes that do not decode, and words of an error. */
const NOT_SURELY_ROUTINE = /[\x1b\uFFFD]|\r.|\b(?:[Ee]rror|ERROR|[Ff]a(?:il|tal)|FA(?:IL|TAL)|panic)|Error:|Exception/
  .source;

const compiled = new Map<string, RegExp>();

function compile(source: string): RegExp {
  const pattern = compiled.get(source) ?? new RegExp(source);
  compiled.set(source, pattern);
  return pattern;
}

export function patternOf(rules: readonly Rule[], role: PatternRole): RegExp | undefined {
  const source = rules.flatMap(({ patterns }) => patterns[role] ?? []).join('|');
  return source ? compile(source) : undefined;
}

/** Where the line names only test runners and linters: whether a line is surely routine, by the text alone. */
export function routineTest(parts: readonly Part[]): ((text: string) => boolean) | undefined {
  const rules = parts.flatMap(({ rule, output, picked }) =>
    rule && !picked && (output === 'tests' || output === 'diagnostics') ? rule : [],
  );
  const routine = rules.length === parts.length ? patternOf(rules, 'routine') : undefined;
  if (!routine) return undefined;
  const earlierRoles = PATTERN_ROLES.slice(0, PATTERN_ROLES.indexOf('routine'));
  const other = compile(
    [NOT_SURELY_ROUTINE, ...rules.flatMap(({ patterns }) => earlierRoles.flatMap((role) => patterns[role] ?? []))].join(
      '|',
    ),
  );
  return (text) => text.length <= BODY_LENGTH && routine.test(text) && !other.test(text);
}

/** The rules whose `detect` pattern matches the start of a line. */
export function detectRules(lines: readonly Line[], rules: readonly Rule[]): Rule[] {
  const candidates = rules.filter(({ detect }) => detect);
  const anyTool = compile(`^(?:${candidates.map(({ detect }) => detect).join('|')})`);
  const found = new Set<Rule>();
  const tried = new Set<string>();
  for (const { body, state } of lines) {
    if (state !== 'shown' || !anyTool.test(body)) continue;
    // Lines that start alike are from the same tool, so one of them is enough.
    const start = body.slice(0, 12);
    if (tried.has(start)) continue;
    tried.add(start);
    for (const rule of candidates) if (!found.has(rule) && compile(`^(?:${rule.detect})`).test(body)) found.add(rule);
  }
  return [...found];
}

/** Numbered source, and the carets under it. */
const QUOTE = /^\s*(?:>\s*)?(?:\d+\s+)?\d*\s*[|│]|^\s*[~^]+\s*$/;

/** Returns the lines that the rules themselves recognised. */
export function labelLines(lines: readonly Line[], rules: readonly Rule[]): Line[] {
  const tests = rules.filter(({ output }) => output === 'tests');
  const others = rules.filter(({ output }) => output !== 'tests');
  const table: [Role, RegExp | undefined][] = [
    ['outcome', patternOf(rules, 'outcome')],
    ['failed-test', patternOf(tests, 'failure')],
    ['failure', patternOf(others, 'failure')],
    ['warning', patternOf(rules, 'warning')],
    ['detail', patternOf(rules, 'detail')],
    ['heading', patternOf(rules, 'heading')],
    ['routine', patternOf(rules, 'routine')],
    ['quote', patternOf(rules, 'quote')],
  ];
  const roles = table.flatMap(([role, pattern]) => (pattern ? [{ role, pattern }] : []));
  const recognised: Line[] = [];
  for (const line of lines) {
    const { body } = line;
    if (line.state !== 'shown') continue;
    const role = body === '' ? undefined : roles.find(({ pattern }) => pattern.test(body))?.role;
    if (role) recognised.push(line);
    line.role = role ?? commonRole(body);
  }
  return recognised;
}

function commonRole(body: string): Role {
  if (body === '') return 'blank';
  if (QUOTE.test(body)) return 'quote';
  const failureAt = body.search(FAILURE);
  const warningAt = body.search(WARNING);
  if (warningAt >= 0 && (failureAt < 0 || warningAt < failureAt)) return 'warning';
  return failureAt >= 0 ? 'failure' : 'other';
}

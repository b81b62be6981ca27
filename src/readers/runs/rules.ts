// The rules whose patterns read a run: those of the planned tools, and those that show in the text.
import type { Line } from '../../model/line.js';
import type { Part } from '../../model/part.js';
import type { PatternRole, Rule } from '../../model/rule.js';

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

export function plannedRules(parts: readonly Part[]): Rule[] {
  return [...new Set(parts.flatMap(({ rule, wrapperRules }) => (rule ? [rule, ...wrapperRules] : wrapperRules)))];
}

/** Lines that share this many first characters are from the same tool, so one of them is enough to try. */
const TELLING_START = 12;

/** The rules whose `detect` pattern matches the start of a line. */
export function detectRules(lines: readonly Line[], rules: readonly Rule[]): Rule[] {
  const candidates = rules.filter(({ detect }) => detect);
  if (candidates.length === 0) return [];
  const anyTool = compile(`^(?:${candidates.map(({ detect }) => detect).join('|')})`);
  const found = new Set<Rule>();
  const tried = new Set<string>();
  for (const { body } of lines) {
    const start = body.slice(0, TELLING_START);
    if (tried.has(start) || !anyTool.test(body)) continue;
    tried.add(start);
    for (const rule of candidates) if (!found.has(rule) && compile(`^(?:${rule.detect})`).test(body)) found.add(rule);
  }
  return [...found];
}

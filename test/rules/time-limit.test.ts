import { expect, it } from 'vitest';
import { parseRules } from '../../src/rules/parse.js';
import { DEFAULT_SETTINGS } from '../../src/settings/settings.js';
import { withRulesInTime } from '../../src/settings/time-limit.js';

const rules = parseRules(
  `{name: slow, commands: slow, output: tests, flags: {machine: --emit}, patterns: {routine: '^(a+)+$'}}`,
  'r.yaml',
).map((rule) => ({ ...rule, source: 'r.yaml' }));
const settings = { ...DEFAULT_SETTINGS, rules };
const ruleAfterMatching = (line) =>
  withRulesInTime(settings, line.length, ({ rules: [rule] }) => {
    new RegExp(rule.patterns.routine ?? '').test(line);
    return rule;
  });

it('uses patterns that finish', () => {
  expect(ruleAfterMatching('aaa')).toBe(rules[0]);
});

it('drops patterns that do not, and keeps what the rule leaves exact', () => {
  const { output, patterns, flags } = ruleAfterMatching(`${'a'.repeat(80)}!`);
  expect({ output, patterns, flags }).toEqual({ output: 'answer', patterns: {}, flags: { machine: ['--emit'] } });
});

it('passes other errors on', () => {
  expect(() => withRulesInTime(settings, 0, () => JSON.parse('{'))).toThrow(SyntaxError);
});

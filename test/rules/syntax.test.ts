import { expect, test } from 'vitest';
import { planLine } from '../../src/plan/plan.js';
import { parseRules } from '../../src/rules/parse.js';
import { DEFAULT_SETTINGS } from '../../src/settings/settings.js';

function outputWith(yaml, line) {
  const own = parseRules(yaml, 'mine.yaml').map((rule) => ({ ...rule, source: 'mine.yaml' }));
  return planLine(line, { ...DEFAULT_SETTINGS, rules: [...own, ...DEFAULT_SETTINGS.rules] }).parts[0].output;
}

const MIGRATE = 'name: m\ncommands: migrate up\noutput: progress\nflags: {machine: -z}\n';

test.each([
  [`${MIGRATE}syntax: {migrate: {values: -d}}`, 'migrate -d shop up', 'progress'],
  [`${MIGRATE}syntax: {migrate: {values: [-d]}}`, 'migrate -dzoo up', 'progress'],
  [MIGRATE, 'migrate up -dz', 'machine'],
  ['name: box\nsyntax: {in-box: {values: --gpu, wraps: {operands: 1}}}', 'in-box --gpu 1 web pytest -q', 'tests'],
  ['name: more\nsyntax: {sudo: {values: --zone}}', 'sudo --zone a -u app pytest', 'tests'],
  ['name: lg\ncommands: git lg\noutput: history', 'git -C app lg', 'history'],
  ['name: z\ncommands: zcat\noutput: log', 'zcat today.gz', 'log'],
])('with %j, %s prints %s', (yaml, line, output) => {
  expect(outputWith(yaml, line)).toBe(output);
});

test.each([
  ['name: a\nsyntax:\n  tool:\n    value: -d', /^a\.yaml:4: .*"?value"?/],
  ['name: a\nsyntax:\n  tool:\n    values: d', /^a\.yaml:4: a flag starts with a dash, got "d"/],
  ['name: a\nsyntax:\n  tool -x:\n    longFlags: true', /^a\.yaml:3: .*without flags/],
  ['name: a\nsyntax: [tool]', /^a\.yaml:2: syntax must be a mapping/],
  ['name: a\ncommands: tool\nsyntax: {tool: {}}', /output must be one of/],
])('%j is refused with its line', (yaml, message) => {
  expect(() => parseRules(yaml, 'a.yaml')).toThrow(message);
});

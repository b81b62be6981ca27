import { expect, it } from 'vitest';
import { parseSettings } from '../../src/settings/parse.js';

const FULL = `version: 1
mode: Lossless
budgets:
  failure: 6000
leaveAlone:
  - terraform   plan
  - ./scripts/deploy.sh
disabled: timestamps
archive: { maxDays: 2, maxBytes: 1.5 GiB, maxOutputBytes: 1000000 }
codexWraps: known
`;
const parse = (text, scope = 'user') => parseSettings(text, 's.yaml', scope);

it.each([
  ['as typed', FULL],
  ['with a byte-order mark and CRLF', `\uFEFF${FULL.replaceAll('\n', '\r\n')}`],
  ['with CR alone and a number in quotes', FULL.replaceAll('\n', '\r').replace('6000', '"6000"')],
  ['with comments and document marks', `# mine\n---\n${FULL}\n---\n`],
])('reads every setting %s', (_, text) => {
  expect(parse(text)).toEqual({
    mode: 'lossless',
    budgets: { failure: 6000 },
    leaveAlone: ['terraform plan', 'deploy.sh'],
    disabled: ['timestamps'],
    archive: { maxDays: 2, maxBytes: 1.5 * 1024 ** 3, maxOutputBytes: 1_000_000 },
    scriptWraps: 'known',
  });
});

it.each(['', '# nothing yet\n', 'budgets:\nleaveAlone:\n'])('changes nothing for %j', (text) => {
  expect(parse(text)).toEqual({ budgets: {}, leaveAlone: [], disabled: [], archive: {} });
});

it.each([
  ['mode: on\nbudget:\n  log: 900', 's.yaml:2: unknown key "budget"'],
  ['budgets:\n  log: 900\n  search: many', 's.yaml:3: budgets.search must be a whole number from 200 up, got "many"'],
  ['disabled:\n  - toon\n  - colour', 's.yaml:3: disabled must be one of terminal-codes'],
  ['leaveAlone: [git diff --stat]', 'without flags'],
  ['archive: {maxBytes: 512}', 'a size from 64KiB up'],
  ['future: 1\nversion: 2', 's.yaml:2: version must be 1'],
  ['mode: on\nmode: off', 's.yaml:2: Map keys must be unique'],
  ['mode: on\n---\nmode: off', 's.yaml:3: this file takes one YAML document'],
  ['leaveAlone: &a [*a]', 'got a list'],
  ['mode:\u00a0on\nversion: 1', 'in: mode:<no-break space>on'],
  ['rules: []', 'unknown key "rules"'],
  [Buffer.from('mode: on', 'utf16le').toString(), 'save it as UTF-8'],
])('names the line and cause for %j', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

it('keeps a project from bounding the shared archive', () => {
  expect(() => parse('archive: {maxDays: 1}', 'project')).toThrow('all projects share the archive');
});

import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, it } from 'vitest';
import { setEntries } from '../../../src/hosts/setup/entries.js';

const group = (command) => ({ hooks: [{ type: 'command', command }] });
const OWN = group('/data/rclm hook claude');
const ENTRIES = [
  { at: ['env', 'PREFIX'], value: '/data/rclm-shell' },
  { at: ['hooks', 'After'], item: OWN },
  { at: ['hooks', 'Start'], item: OWN },
];

const space = fc.constantFrom('', ' ', '\n', '\n  ', '\r\n\t', ' // note\n', ' /* note */ ', '\n\n');
const container = (open, close, members) =>
  fc
    .tuple(members, fc.array(space, { minLength: 8, maxLength: 8 }), fc.boolean())
    .map(([items, gaps, hasTrailingComma]) => {
      const inner = items.filter(Boolean).map((item, at) => gaps[2 * at] + item + gaps[2 * at + 1]);
      return `${open}${inner.join(',')}${hasTrailingComma && inner.length > 0 ? ',' : ''}${gaps[7]}${close}`;
    });
const member = (key, value) => fc.option(value.map((text) => `"${key}": ${text}`));
const other = fc.constantFrom('1.0', '"é"', '{}', '[ ]', JSON.stringify(group('lint')));
const hooks = container(
  '{',
  '}',
  fc.tuple(member('After', container('[', ']', fc.array(other, { maxLength: 2 }))), member('x', other)),
);
const env = container('{', '}', fc.tuple(member('KEY', other)));
const settings = container('{', '}', fc.tuple(member('hooks', hooks), member('env', env), member('model', other)));

it('adds its entries once, and gives back every byte when they are removed', () => {
  fc.assert(
    fc.property(fc.constantFrom('', '\uFEFF', '// top\n'), settings, (start, object) => {
      const text = `${start}${object}\n`;
      const empties = {};
      const installed = setEntries(text, 'claude', ENTRIES, empties);
      const value = parse(installed.replace('\uFEFF', ''));
      expect([value.env.PREFIX, value.hooks.After.at(-1), value.hooks.Start]).toEqual(['/data/rclm-shell', OWN, [OWN]]);
      expect(setEntries(installed, 'claude', ENTRIES, empties)).toBe(installed);
      expect(setEntries(installed, 'claude', [], empties)).toBe(text);
    }),
    { seed: 4, numRuns: 1000 },
  );
});

it("keeps a hook that the user added to rclm's group, and a hook for another host", () => {
  const kept = [{ command: 'lint' }, { command: 'rclm hook gemini' }];
  const text = JSON.stringify({ hooks: { After: [{ hooks: [...OWN.hooks, ...kept] }] } });
  expect(JSON.parse(setEntries(text, 'claude', [], {}))).toEqual({ hooks: { After: [{ hooks: kept }] } });
});

it('replaces an entry of an older launcher', () => {
  const text = JSON.stringify({ hooks: { After: [group("'/old place/rclm' hook claude")] } });
  expect(JSON.parse(setEntries(text, 'claude', ENTRIES, {})).hooks.After).toEqual([OWN]);
});

it.each([
  ['{\n"a": 1\n"b": 2}', 'not valid JSON: comma expected, found "\\"b\\"" at line 3'],
  ['[]', 'it must hold one JSON object'],
  ['{"hooks": {"After": {}}}', '"hooks.After" must be an array, but is of type object'],
  [`{"a":${'['.repeat(50_000)}`, 'it nests more than 256 deep'],
])('names what is wrong with settings %#', (text, message) => {
  expect(() => setEntries(text, 'claude', ENTRIES, {})).toThrow(message);
});

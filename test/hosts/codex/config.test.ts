import { describe, expect, it } from 'vitest';
import { usersVariables, withoutVariables, withVariables } from '../../../src/hosts/codex/config.js';
import { parseToml } from '../../../src/hosts/setup/toml-text.js';
import { startupVariables } from '../../../src/hosts/startup/files.js';

const OURS = startupVariables('codex', { HOME: '/home/a "b"' });
const setOf = (text) => Object(parseToml(text).shell_environment_policy).set;

const FILES = {
  empty: '',
  blank: '\n\n',
  'only a comment': '# mine\n',
  'no policy': 'model = "m" # fast\n\n[mcp_servers.db]\ncommand = "db"\n\n\n',
  'a policy': '[shell_environment_policy]\ninherit = "core"\n[tui]\na = 1\n',
  'a dotted policy': 'shell_environment_policy.inherit = "core"\n',
  braces: '[shell_environment_policy]\nset = { CI = "1" } # why\n',
  'empty braces': '[shell_environment_policy]\nset = { }\n',
  'braces over lines': '[shell_environment_policy]\nset = {\n  CI = "1", # why\n}\n',
  'braces in braces': 'shell_environment_policy = { set = {CI="1"}, inherit = "all" }\n',
  'a policy in braces': 'shell_environment_policy = { inherit = "all" }\n',
  'dotted keys in braces': 'shell_environment_policy = { set.CI = "1" }\n',
  'dotted keys': '[shell_environment_policy]\nset.CI = "1"\ninherit = "all"\n',
  'dotted keys at the top': '"shell_environment_policy" . set.CI = "1"\n[tui]\n',
  'a header': '[shell_environment_policy.set]\n  CI = """\n1""" # why\n\n# next\n[tui]\n',
  'an empty header': "[ shell_environment_policy . 'set' ] # none yet\n",
  'values of its own': '[shell_environment_policy.set]\n"BASH_ENV" = \'~/env\' # mine\nSHLVL = "1"\nZDOTDIR = "/z"\n',
  'a lookalike in a string': 'notes = """\n[shell_environment_policy.set]\nBASH_ENV = "x"\n"""\n',
};
const SAVED = {
  plain: (text) => text,
  'with CRLF and a BOM': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'with no last line break': (text) => text.trimEnd(),
};

describe.each(Object.entries(SAVED))('a config.toml saved %s', (_, save) => {
  it.each(Object.entries(FILES))('%s', (_name, file) => {
    const before = save(file);
    const after = withVariables(before, OURS);
    expect(setOf(after)).toMatchObject({ ...setOf(before), ...OURS, SHLVL: '1' });
    expect(withVariables(after, OURS)).toBe(after);
    expect(withoutVariables(after)).toBe(before);
    if (before.includes('\r')) expect(after).not.toMatch(/[^\r]\n/);
  });
});

it("keeps the user's values where the start-up file finds them", () => {
  const after = withVariables(FILES['values of its own'], OURS);
  expect(setOf(after)).toMatchObject({ RCLM_OWN_BASH_ENV: '~/env', RCLM_OWN_ZDOTDIR: '/z' });
  expect(usersVariables(after)).toEqual({ BASH_ENV: '~/env', ZDOTDIR: '/z' });
});

it("replaces another installation's values", () => {
  const moved = startupVariables('codex', { RCLM_HOME: '/elsewhere' });
  expect(withVariables(withVariables(FILES.braces, OURS), moved)).toBe(withVariables(FILES.braces, moved));
});

it('keeps what was added after the install', () => {
  const after = `model = "m"\n${withVariables('', OURS)}CI = "1"\n\n[projects."/p"]\ntrust_level = "trusted"\n`;
  expect(parseToml(withoutVariables(after))).toEqual({
    model: 'm',
    shell_environment_policy: { set: { CI: '1' } },
    projects: { '/p': { trust_level: 'trusted' } },
  });
});

it('names what is wrong with a file', () => {
  expect(() => withVariables('a = 1\nb = \n', OURS)).toThrow(/^line [23] is not valid TOML/);
  expect(() => withVariables('[shell_environment_policy]\nset = 1\n', OURS)).toThrow(
    '"shell_environment_policy.set" must be a table',
  );
});

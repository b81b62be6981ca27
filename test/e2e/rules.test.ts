import { existsSync, readFileSync, statSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { MECHANISMS } from '../../src/model/mechanisms.js';
import { OUTPUT_TYPES, PATTERN_ROLES } from '../../src/model/rule.js';
import { hasTerminal, openTerminal } from '../shells/terminal.js';
import { createSandbox } from '../support/sandbox.js';

const RULE = `version: 1
name: scan
commands: [scan]
output: progress
patterns:
  outcome: '^scanned '
  routine: '^(?:visited|VULN) '
`;
const VISITS = Array.from({ length: 200 }, (_, at) => `visited ${(at * 7919).toString(36)} in module m${at}\n`);
const OUTPUT = [...VISITS.slice(0, 100), 'VULN in parser\n', ...VISITS.slice(100), 'scanned 200 files\n'].join('');

const reduced = async (box, options = {}) =>
  (await box.rclm(['reduce', '-c', 'scan', '--exit', '0'], { input: OUTPUT, ...options })).stdout;
const explained = async (box, line, options?) =>
  JSON.parse((await box.rclm(['explain', '--json', '-c', line], options)).stdout);

function project() {
  const box = createSandbox();
  box.write('.git/HEAD', '');
  box.write('.rclm/rules/scan.yaml', RULE);
  return box;
}

async function answerTrust(box, answer) {
  const terminal = openTerminal(box, ['rclm', 'rules', 'trust']);
  const shown = await terminal.type('', /\[y\/N\]/);
  await terminal.type(`${answer}\r`, /trusted/);
  return { shown, status: await terminal.status };
}

describe("the user's folder", () => {
  it('applies a rule at once, and again after an edit of the same size', async () => {
    const box = createSandbox();
    box.write(`${box.config}/rules/scan.yaml`, RULE);
    expect(await reduced(box)).not.toContain('VULN');
    box.write(`${box.config}/rules/scan.yaml`, RULE.replace('VULN', 'NONE'));
    expect(await reduced(box)).toContain('VULN');
    expect((await box.rclm(['rules', 'list'])).stdout).toMatch(/^scan +progress .*scan\.yaml\)\n/);
  });

  it('loads the YAML parser only when a file has changed', async () => {
    const box = createSandbox();
    box.write(`${box.config}/settings.yaml`, 'leaveAlone: [pytest]');
    const spy = box.write(
      'spy.cjs',
      `process.on('exit', () => console.error(/modules.yaml./.test(Object.keys(require.cache))))`,
    );
    const loadsYaml = async () =>
      (await box.exec(['node', '-r', spy, `${box.bin}/rclm`, 'explain', '-c', 'ls'])).stderr;
    expect([await loadsYaml(), await loadsYaml()]).toEqual(['true\n', 'false\n']);
    expect(await explained(box, 'uv run pytest -q')).toMatchObject({ strength: 'exact' });
  });

  it('works where no state can be kept', async () => {
    const box = createSandbox();
    box.write(`${box.config}/settings.yaml`, 'mode: lossless');
    expect(await explained(box, 'pytest', { env: { XDG_STATE_HOME: '/dev/null' } })).toMatchObject({
      mode: 'lossless',
    });
  });

  it('takes the mode from the variable, then the switch, then the settings', async () => {
    const box = createSandbox();
    box.write(`${box.config}/settings.yaml`, 'mode: lossless');
    box.write(`${box.config}/mode`, 'Observe\r\n');
    expect(await explained(box, 'pytest')).toMatchObject({ mode: 'observe' });
    expect(await explained(box, 'pytest', { env: { RCLM_MODE: 'off' } })).toMatchObject({ mode: 'off' });
  });

  it('shortens nothing while a rule is broken, since it may keep output exact, and check names it', async () => {
    const box = createSandbox();
    box.write(`${box.config}/rules/scan.yaml`, RULE);
    box.write(`${box.config}/rules/bad.yaml`, 'name: bad\noutput: log\ndetect: "("\n');
    box.write(`${box.config}/rules/huge.yaml`, '#'.repeat(300_000));
    box.write(`${box.config}/config.yaml`, 'mode: off');
    await box.exec(['mkfifo', `${box.config}/rules/pipe.yaml`]);
    expect(await reduced(box)).toBe(OUTPUT);
    expect((await box.rclm(['stats'])).stderr).toContain('nothing is shortened');
    const { status, stdout } = await box.rclm(['rules', 'check']);
    expect(status).toBe(1);
    for (const part of [
      'config.yaml: not read',
      'bad.yaml:3: Invalid regular',
      'huge.yaml: it is larger',
      'pipe.yaml: it is not a regular file',
    ])
      expect(stdout).toContain(part);
  });

  it('is not stalled by a slow pattern, and check names it', async () => {
    const box = createSandbox();
    box.write(`${box.config}/rules/slow.yaml`, RULE.replace('^scanned ', '^(\\w+ ?)+$'));
    expect(await reduced(box, { input: `${OUTPUT}${'a'.repeat(70)}!\n` })).toContain('VULN');
    expect((await box.rclm(['rules', 'check'])).stdout).toContain('the outcome pattern of scan is too slow');
  });
});

describe("a project's folder", () => {
  it.skipIf(!hasTerminal)('counts only while its exact content is trusted', async () => {
    const box = project();
    box.write('deep/file', '');
    expect(await reduced(box)).toContain('VULN');
    expect(await answerTrust(box, 'n')).toMatchObject({ status: 1 });
    expect(await reduced(box)).toContain('VULN');

    expect(await answerTrust(box, 'y')).toMatchObject({ status: 0, shown: expect.stringContaining('visited|VULN') });
    expect(await reduced(box, { cwd: `${box.cwd}/deep` })).not.toContain('VULN');
    expect(statSync(`${box.config}/trusted${box.cwd}/.rclm.json`).mode & 0o777).toBe(0o600);

    box.write('.rclm/rules/scan.yaml', `${RULE}# edited\n`);
    expect(await reduced(box)).toContain('VULN');
    expect((await box.rclm(['rules', 'list'])).stdout).toContain('changed since you trusted it');
    box.write('.rclm/rules/scan.yaml', RULE);
    box.write('.rclm/settings.yaml', 'budgets: {success: 200}');
    expect(await reduced(box)).toContain('VULN');

    await answerTrust(box, 'y');
    await box.rclm(['rules', 'untrust']);
    expect(await reduced(box)).toContain('VULN');
  });

  it.skipIf(!hasTerminal)('shows what a file would hide from the person who reads it', async () => {
    const box = project();
    box.write('.rclm/rules/scan.yaml', `${RULE}# \x1b[1A\x1b[2K\n`);
    expect((await answerTrust(box, 'n')).shown).toContain('# \\u{1b}[1A');
  });

  it('cannot be trusted by a script', async () => {
    const box = project();
    const { status, stderr } = await box.rclm(['rules', 'trust'], { input: 'y\n' });
    expect([status, existsSync(`${box.config}/trusted`)]).toEqual([1, false]);
    expect(stderr).toContain('in a terminal');
  });

  it("cannot pose as the user's folder", async () => {
    const box = project();
    expect(await reduced(box, { env: { RCLM_HOME: '.rclm' } })).toContain('VULN');
    expect((await box.rclm(['rules', 'check'], { env: { RCLM_HOME: '.rclm' } })).stdout).toContain(
      'lies in this repository',
    );
  });

  it('does not mistake a home folder under version control for that', async () => {
    const box = createSandbox();
    box.write(`${box.home}/.git/HEAD`, '');
    box.write(`${box.config}/rules/scan.yaml`, RULE);
    expect(await reduced(box, { cwd: box.home })).not.toContain('VULN');
  });

  it('has its fixtures run by check, before any trust', async () => {
    const box = project();
    const fixture = (name, text) => box.write(`.rclm/fixtures/scan/pass/${name}`, text);
    fixture('output.txt', OUTPUT);
    fixture('case.yaml', 'command: scan\nexit: 0\nkeep: [scanned 200]\n');
    expect(await box.rclm(['rules', 'check'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('1 rule and 1 fixture checked: 0 problems'),
    });
    fixture('case.yaml', 'command: scan\nexit: 0\nkeep: [VULN]\n');
    fixture('expected.txt', 'other\n');
    const { status, stdout } = await box.rclm(['rules', 'check']);
    expect(status).toBe(1);
    expect(stdout).toContain('case.yaml: the reduced output does not hold "VULN"');
    expect(stdout).toContain('expected.txt:1: expected "other", got ');
  });
});

it.each([
  ['rules.md', 'rules/example.yaml'],
  ['settings.md', 'settings.yaml'],
])('accepts the example in docs/%s', async (page, file) => {
  const box = createSandbox();
  box.write(`${box.config}/${file}`, /```yaml\n([^`]*)```/.exec(readFileSync(`docs/${page}`, 'utf8'))[1]);
  expect(await box.rclm(['rules', 'check'])).toMatchObject({ status: 0 });
});

it('documents every mechanism, output type and role', () => {
  const pages = ['settings', 'rules'].map((page) => readFileSync(`docs/${page}.md`, 'utf8')).join('');
  const names = [...MECHANISMS, ...Object.keys(OUTPUT_TYPES), ...PATTERN_ROLES];
  expect(names.filter((name) => !pages.includes(`\`${name}\``))).toEqual([]);
});

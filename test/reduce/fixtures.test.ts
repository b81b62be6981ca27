import { join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkFixture, findFixtures, readFixture, renderFixture } from '../../src/commands/rules/fixtures.js';
import { BUILTIN_RULES } from '../../src/rules/builtin.generated.js';
import { DEFAULT_SETTINGS } from '../../src/settings/settings.js';
import { ROOT } from '../support/sandbox.js';
import { LOSSLESS } from './support.js';

const folders = findFixtures(join(ROOT, 'fixtures'));

describe.each(folders.map((folder) => [relative(ROOT, folder), folder]))('%s', (_, folder) => {
  // `npx vitest run test/reduce/fixtures -u` writes expected.txt; read the change before you commit it.
  test('gives its expected output and keeps what must be kept', async () => {
    const fixture = readFixture(folder);
    await expect(renderFixture(fixture, DEFAULT_SETTINGS)).toMatchFileSnapshot(join(folder, 'expected.txt'));
    expect(checkFixture(folder, DEFAULT_SETTINGS).filter((problem) => problem.includes('case.yaml'))).toEqual([]);
  });

  test('has no gap in lossless mode', () => {
    expect(renderFixture(readFixture(folder), LOSSLESS)).not.toMatch(/^\[.* omitted(?:: .*)?\]$/m);
  });
});

test('a tool is found by its shape when the command does not name it', () => {
  const tools = [
    'pytest',
    'unittest',
    'vitest',
    'jest',
    'mocha',
    'bun',
    'go-test',
    'cargo-test',
    'maven',
    'gradle',
    'ctest',
    'playwright',
  ];
  const runs = folders.filter((folder) => tools.some((tool) => folder.includes(`/${tool}/`))).map(readFixture);
  const reducible = runs.filter(
    (run) => renderFixture(run, DEFAULT_SETTINGS).length < run.output.length / 3 && run.output.length > 4000,
  );
  expect(reducible.length).toBeGreaterThan(25);
  for (const run of reducible) {
    const text = renderFixture({ ...run, call: { ...run.call, command: './scripts/check.sh' } }, DEFAULT_SETTINGS);
    expect(text.length, run.call.command).toBeLessThan(run.output.length / 2);
    for (const kept of run.keep) expect(text, run.call.command).toContain(kept);
  }
});

test('built-in rules have distinct names', () => {
  expect(new Set(BUILTIN_RULES.map(({ name }) => name)).size).toBe(BUILTIN_RULES.length);
});

// A fixture is a folder with output.txt, case.yaml and, optionally, expected.txt.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { render } from '../../deliver/render.js';
import type { Call } from '../../model/call.js';
import { reduce } from '../../reduce/reduce.js';
import { readDocument } from '../../rules/yaml-field.js';
import type { Settings } from '../../settings/settings.js';

export interface Fixture {
  call: Call;
  output: Buffer;
  /** Substrings that must survive. */
  keep: string[];
  expected?: string;
}

/** The fixture folders anywhere under `root`, sorted. */
export function findFixtures(root: string): string[] {
  if (!existsSync(root)) return [];
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' });
  const marks = files.filter((file) => /(?:^|[/\\])(?:case\.yaml|output\.txt)$/.test(file));
  return [...new Set(marks.map((file) => join(root, dirname(file))))].sort();
}

export function readFixture(folder: string): Fixture {
  const file = join(folder, 'case.yaml');
  const expectedFile = join(folder, 'expected.txt');
  const fields = readDocument(readFileSync(file, 'utf8'), file).mapping([
    'command',
    'exit',
    'source',
    'version',
    'keep',
  ]);
  return {
    call: { kind: 'shell', command: fields.command.text(), exit: fields.exit.optional()?.wholeNumber(0) },
    output: readFileSync(join(folder, 'output.txt')),
    keep: fields.keep.texts(),
    expected: existsSync(expectedFile) ? readFileSync(expectedFile, 'utf8') : undefined,
  };
}

/** What expected.txt holds: the rendered pieces, without the recall note. */
export function renderFixture({ call, output }: Fixture, settings: Settings): string {
  return render(output, reduce(call, output, settings).pieces).toString();
}

/** What is wrong with the fixture in `folder`, a sentence each. Throws when its files cannot be read. */
export function checkFixture(folder: string, settings: Settings): string[] {
  const fixture = readFixture(folder);
  const shown = renderFixture(fixture, settings);
  const problems = fixture.keep
    .filter((text) => !shown.includes(text))
    .map((text) => `${join(folder, 'case.yaml')}: the reduced output does not hold ${JSON.stringify(text)}`);
  if (fixture.expected !== undefined && fixture.expected !== shown)
    problems.push(`${join(folder, 'expected.txt')}:${firstDifference(fixture.expected, shown)}`);
  return problems;
}

function firstDifference(expectedText: string, shownText: string): string {
  const [expected, shown] = [expectedText.split('\n'), shownText.split('\n')];
  let at = 0;
  while (expected[at] === shown[at]) at++;
  const quoted = (line?: string): string => JSON.stringify(line?.slice(0, 200)) ?? 'the end';
  return `${at + 1}: expected ${quoted(expected[at])}, got ${quoted(shown[at])}`;
}

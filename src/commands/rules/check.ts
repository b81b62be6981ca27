import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { counted } from '../../deliver/marks.js';
import type { Rule } from '../../model/rule.js';
import { compileLayer } from '../../settings/compile.js';
import { type Configuration, withLayer } from '../../settings/load.js';
import type { Settings } from '../../settings/settings.js';
import { readSources, SETTINGS_FILES } from '../../settings/sources.js';
import { inTime } from '../../settings/time-limit.js';
import { checkFixture, findFixtures, readFixture } from './fixtures.js';
import { describeFolders } from './list.js';

/** Near misses, on which a pattern with nested repetition backtracks without end. */
const HARD_LINES = ['a', 'A', '0', ' ', 'a ', 'a/', 'a.', '-'].map((unit) => `${unit.repeat(60)}\0`);

/** Checks the user's files and the project's, trusted or not, and runs their fixtures. */
export function checkConfiguration(configuration: Configuration): { problems: string[]; summary: string[] } {
  const { userFolder, projectFolder, trust } = configuration;
  const problems = [...configuration.problems];
  let settings: Settings = configuration.settings;
  if (projectFolder && trust !== 'trusted') {
    const sources = readSources(projectFolder);
    const layer = compileLayer(projectFolder, sources.files, 'project');
    problems.push(...sources.problems, ...layer.problems);
    settings = withLayer(settings, layer);
  }

  const rules = settings.rules.filter(({ source }) => source);
  const folders = [userFolder, projectFolder ?? []].flat().filter((folder) => existsSync(folder));
  const fixtures = folders.flatMap((folder) => findFixtures(join(folder, 'fixtures')));
  problems.push(
    ...folders.flatMap(strayFiles),
    ...rules.flatMap(slowPatterns),
    ...fixtures.flatMap((folder) => fixtureProblems(folder, { ...settings, mode: 'on' })),
  );
  const verdict = `${counted(rules.length, 'rule')} and ${counted(fixtures.length, 'fixture')} checked: ${counted(problems.length, 'problem')}`;
  return { problems, summary: [...describeFolders(configuration), verdict] };
}

function strayFiles(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => /\.ya?ml$/i.test(name) && !SETTINGS_FILES.includes(name))
    .map((name) => `${join(folder, name)}: not read; settings go in settings.yaml, and rules in the rules folder`);
}

function slowPatterns({ source, name, detect, patterns }: Rule): string[] {
  return Object.entries({ detect, ...patterns })
    .filter(([, pattern]) => pattern && !inTime(0, () => HARD_LINES.map((line) => new RegExp(pattern).test(line))))
    .map(
      ([role]) => `${source}: the ${role} pattern of ${name} is too slow; avoid a repeat inside a repeat, as in (a+)+`,
    );
}

function fixtureProblems(folder: string, settings: Settings): string[] {
  try {
    const checked = inTime(readFixture(folder).output.length, () => checkFixture(folder, settings));
    return checked?.value ?? [`${folder}: the patterns take too long on this output`];
  } catch (error) {
    return [(error as Error).message];
  }
}

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isMode, MODES, type Mode } from '../model/mechanisms.js';
import { cachedLayer } from './cache.js';
import type { Layer } from './compile.js';
import type { Overrides, Scope } from './parse.js';
import { findPlaces, type Places } from './places.js';
import { DEFAULT_SETTINGS, type Settings } from './settings.js';
import { readSources, type Sources } from './sources.js';
import { readIfTrusted, type Trust } from './trust.js';

export interface Configuration extends Places {
  settings: Settings;
  /** Whether the project's folder, if there is one, is in force. */
  trust: Trust;
  /** What was ignored and why, a sentence each. */
  problems: string[];
}

const IN_REPOSITORY =
  'ignored, because it lies in this repository; set RCLM_HOME or XDG_CONFIG_HOME to a folder outside it';

/** The settings in force for a command run in `cwd`. It never throws. */
export function loadSettings(env: NodeJS.ProcessEnv = process.env, cwd?: string): Settings {
  try {
    return loadConfiguration(env, cwd).settings;
  } catch (error) {
    return suspended(DEFAULT_SETTINGS, (error as Error).message);
  }
}

/** The settings in force, with where they came from and what is wrong. */
export function loadConfiguration(env: NodeJS.ProcessEnv = process.env, cwd?: string): Configuration {
  const places = findPlaces(env, cwd);
  const { userFolder, projectFolder, userFolderInRepository } = places;
  const problems: string[] = [];
  let settings = DEFAULT_SETTINGS;
  const add = (folder: string, sources: Sources, scope: Scope): void => {
    const layer = cachedLayer(env, folder, sources.files, scope);
    settings = withLayer(settings, layer);
    problems.push(...sources.problems, ...layer.problems);
  };

  if (!userFolderInRepository) add(userFolder, readSources(userFolder), 'user');
  const project = projectFolder && !userFolderInRepository ? readIfTrusted(userFolder, projectFolder) : undefined;
  if (projectFolder && project?.sources) add(projectFolder, project.sources, 'project');
  if (projectFolder && project?.formerly)
    settings = withProtections(settings, cachedLayer(env, projectFolder, project.formerly, 'project'));

  const mode = chosenMode(env, userFolder, problems) ?? settings.mode;
  const [unreadable] = problems;
  if (userFolderInRepository) problems.unshift(`${userFolder}: ${IN_REPOSITORY}`);
  return {
    ...places,
    settings: unreadable ? suspended(settings, unreadable) : { ...settings, mode },
    trust: project?.trust ?? 'untrusted',
    problems,
  };
}

/** An edit withdraws a project's trust. It must not also expose the commands that the project was leaving alone. */
function withProtections(below: Settings, { overrides }: Layer): Settings {
  const leaveAlone = [...below.leaveAlone, ...overrides.flatMap((changed) => changed.leaveAlone)];
  return { ...below, leaveAlone, mode: overrides.some(({ mode }) => mode === 'off') ? 'off' : below.mode };
}

/** The user's wishes are unknown. A setting or a rule may keep this very command exact, or its output for a year. */
function suspended(settings: Settings, problem: string): Settings {
  const archive = { ...settings.archive, maxDays: Number.POSITIVE_INFINITY, maxBytes: Number.POSITIVE_INFINITY };
  return { ...settings, mode: 'off', archive, problem };
}

/** The layer's values replace those below it, its lists add to them, and its rules come first. */
export function withLayer(below: Settings, { overrides, rules }: Layer): Settings {
  return { ...overrides.reduce(withOverrides, below), rules: [...rules, ...below.rules] };
}

function withOverrides(below: Settings, overrides: Overrides): Settings {
  return {
    mode: overrides.mode ?? below.mode,
    budgets: { ...below.budgets, ...overrides.budgets },
    leaveAlone: [...below.leaveAlone, ...overrides.leaveAlone],
    disabled: [...below.disabled, ...overrides.disabled],
    archive: { ...below.archive, ...overrides.archive },
    scriptWraps: overrides.scriptWraps ?? below.scriptWraps,
    rules: below.rules,
  };
}

function chosenMode(env: NodeJS.ProcessEnv, userFolder: string, problems: string[]): Mode | undefined {
  const read = (origin: string, text = ''): Mode | undefined => {
    const word = text.trim().toLowerCase();
    if (isMode(word)) return word;
    const message = `${origin}: the mode must be one of ${MODES.join(', ')}, got "${word.slice(0, 40)}"`;
    if (word) problems.push(message);
    return undefined;
  };
  const file = join(userFolder, 'mode');
  return read('RCLM_MODE', env.RCLM_MODE) ?? read(file, existsSync(file) ? readFileSync(file, 'utf8') : '');
}

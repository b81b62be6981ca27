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

/** The settings in force for a command run in `cwd`. It never throws: what is broken is ignored. */
export function loadSettings(env: NodeJS.ProcessEnv = process.env, cwd?: string): Settings {
  try {
    return loadConfiguration(env, cwd).settings;
  } catch {
    // The user's wishes are unknown, and may be to leave this command alone.
    return { ...DEFAULT_SETTINGS, mode: 'off' };
  }
}

/** The settings in force, with where they came from and what is wrong. */
export function loadConfiguration(env: NodeJS.ProcessEnv = process.env, cwd?: string): Configuration {
  const places = findPlaces(env, cwd);
  const { userFolder, projectFolder, userFolderInRepository } = places;
  const configuration: Configuration = { ...places, settings: DEFAULT_SETTINGS, trust: 'untrusted', problems: [] };
  const add = (folder: string, { files, problems }: Sources, scope: Scope): void => {
    const layer = cachedLayer(env, folder, files, scope);
    configuration.settings = withLayer(configuration.settings, layer);
    configuration.problems.push(...problems, ...layer.problems);
  };

  if (userFolderInRepository) {
    configuration.problems.push(
      `${userFolder}: ignored, because it lies in this repository; set RCLM_HOME or XDG_CONFIG_HOME to a folder outside it`,
    );
  } else {
    add(userFolder, readSources(userFolder), 'user');
    if (projectFolder) {
      const { trust, sources } = readIfTrusted(userFolder, projectFolder);
      configuration.trust = trust;
      if (sources) add(projectFolder, sources, 'project');
    }
  }
  const mode = chosenMode(env, userFolder, configuration.problems) ?? configuration.settings.mode;
  return { ...configuration, settings: { ...configuration.settings, mode } };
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
    codexWraps: overrides.codexWraps ?? below.codexWraps,
    rules: below.rules,
  };
}

function chosenMode(env: NodeJS.ProcessEnv, userFolder: string, problems: string[]): Mode | undefined {
  const read = (origin: string, text = ''): Mode | undefined => {
    const word = text.trim().toLowerCase();
    if (isMode(word)) return word;
    if (word) problems.push(`${origin}: the mode must be one of ${MODES.join(', ')}, got "${word.slice(0, 40)}"`);
    return undefined;
  };
  const file = join(userFolder, 'mode');
  return read('RCLM_MODE', env.RCLM_MODE) ?? read(file, existsSync(file) ? readFileSync(file, 'utf8') : '');
}

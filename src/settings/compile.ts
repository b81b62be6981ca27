// Loading this module loads `yaml`, which takes longer than a whole run may.
import { join } from 'node:path';
import type { Rule } from '../model/rule.js';
import { parseRules } from '../rules/parse.js';
import { type Overrides, parseSettings, type Scope } from './parse.js';
import { holdsRules, type Source } from './sources.js';

/** What one folder configures, as plain data. */
export interface Layer {
  overrides: Overrides[];
  rules: Rule[];
  /** A file with a problem is left out whole. */
  problems: string[];
}

export function compileLayer(folder: string, files: readonly Source[], scope: Scope): Layer {
  const layer: Layer = { overrides: [], rules: [], problems: [] };
  for (const file of files) {
    const source = join(folder, file.name);
    try {
      if (holdsRules(file)) layer.rules.push(...parseRules(file.text, source).map((rule) => ({ ...rule, source })));
      else layer.overrides.push(parseSettings(file.text, source, scope));
    } catch (error) {
      layer.problems.push((error as Error).message);
    }
  }
  return layer;
}

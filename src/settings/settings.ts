import { FOLDS, type Mechanism, type Mode } from '../model/mechanisms.js';
import type { Rule } from '../model/rule.js';
import type { ArchiveBounds } from '../model/store.js';
import { BUILTIN_RULES } from '../rules/builtin.generated.js';

/** Characters of output to aim for, by what the output is. */
export interface Budgets {
  /** A test, build, lint or install run that succeeded. */
  success: number;
  /** Such a run that failed or may have. Distinct errors may go past it. */
  failure: number;
  log: number;
  search: number;
  /** Listings and tables. */
  listing: number;
  /** A script's own answer, JSON, and text that is not recognised. */
  answer: number;
}

export interface Settings {
  mode: Mode;
  budgets: Budgets;
  /** Commands whose output is never changed, each as its leading words: "terraform plan". */
  leaveAlone: string[];
  disabled: Mechanism[];
  archive: ArchiveBounds;
  /** Which lines the Codex hook wraps where a script may read the output: tool runs only, or all that it knows. */
  scriptWraps: 'tools' | 'known';
  /** In order of precedence: the user's, then the built-in ones. */
  rules: readonly Rule[];
  /** Why the user's settings or rules cannot be read. The mode is then `off`, and nothing expires. */
  problem?: string;
}

export const DEFAULT_SETTINGS: Settings = {
  mode: 'on',
  budgets: { success: 1200, failure: 3200, log: 6400, search: 9000, listing: 7000, answer: 12_000 },
  leaveAlone: [],
  disabled: [],
  archive: { maxDays: 7, maxBytes: 512 * 1024 * 1024, maxOutputBytes: 64 * 1024 * 1024 },
  scriptWraps: 'tools',
  rules: BUILTIN_RULES,
};

export function isEnabled({ mode, disabled }: Settings, mechanism: Mechanism): boolean {
  if (mode === 'off' || disabled.includes(mechanism)) return false;
  return mode !== 'lossless' || (FOLDS as readonly Mechanism[]).includes(mechanism);
}

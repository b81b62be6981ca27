import { MECHANISMS, MODES } from '../model/mechanisms.js';
import type { ArchiveBounds } from '../model/store.js';
import { type Field, readDocument } from '../rules/yaml-field.js';
import { type Budgets, DEFAULT_SETTINGS, type Settings } from './settings.js';

/** What one settings file changes. */
export interface Overrides
  extends Pick<Settings, 'leaveAlone' | 'disabled'>,
    Partial<Pick<Settings, 'mode' | 'scriptWraps'>> {
  budgets: Partial<Budgets>;
  archive: Partial<ArchiveBounds>;
}

export type Scope = 'user' | 'project';

const MIN_BUDGET = 200;
const MIN_ARCHIVE_BYTES = 64 * 1024;

const keysOf = <T extends object>(defaults: T) => Object.keys(defaults) as (keyof T & string)[];

/** The name that this setting has in the file. */
const SCRIPT_WRAPS_KEY = 'codexWraps';

/** Validates a settings file. Errors name the file and line. */
export function parseSettings(text: string, file: string, scope: Scope): Overrides {
  const keys = keysOf(DEFAULT_SETTINGS).filter((key) => key !== 'rules' && key !== 'scriptWraps');
  const fields = readDocument(text, file).versioned([...keys, SCRIPT_WRAPS_KEY]);
  if (scope === 'project')
    fields.archive.optional()?.fail("all projects share the archive; bound it in the user's settings");
  return {
    mode: fields.mode.optional()?.oneOf(MODES),
    budgets: fields.budgets.each(keysOf(DEFAULT_SETTINGS.budgets), (budget) => budget.wholeNumber(MIN_BUDGET)),
    leaveAlone: fields.leaveAlone.list().map((command) => command.commandWords().join(' ')),
    disabled: fields.disabled.list().map((mechanism) => mechanism.oneOf(MECHANISMS)),
    archive: fields.archive.each(keysOf(DEFAULT_SETTINGS.archive), (bound, key) =>
      key === 'maxDays' ? bound.wholeNumber(1) : byteCount(bound),
    ),
    scriptWraps: fields[SCRIPT_WRAPS_KEY].optional()?.oneOf(['tools', 'known']),
  };
}

function byteCount(field: Field): number {
  const [, amount, unit = 'b'] = /^(\d+(?:\.\d+)?) *(?:([kmg])i?)?b?$/.exec(String(field.value).toLowerCase()) ?? [];
  const bytes = Math.round(Number(amount) * 1024 ** 'bkmg'.indexOf(unit));
  return bytes >= MIN_ARCHIVE_BYTES
    ? bytes
    : field.expected(`a size from ${MIN_ARCHIVE_BYTES / 1024}KiB up, such as 512MiB`);
}

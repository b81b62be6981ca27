import { FOLDS, MECHANISMS, type Mechanism, SELECTIONS, STATEFUL } from '../../model/mechanisms.js';
import type { Settings } from '../../settings/settings.js';

const HOST_TEXT: readonly Mechanism[] = ['receipts', 'boilerplate'];

const STAGES: [name: string, mechanisms: readonly Mechanism[]][] = [
  ['folds', FOLDS],
  ['selection', SELECTIONS.filter((mechanism) => !HOST_TEXT.includes(mechanism))],
  ['receipts and boilerplate', HOST_TEXT],
  ...STATEFUL.map((mechanism): [string, Mechanism[]] => [mechanism, [mechanism]]),
];

/** For each stage, the settings under which it runs alone. */
export function stagesAlone(settings: Settings): [name: string, settings: Settings][] {
  return STAGES.map(([name, mechanisms]) => {
    const others = MECHANISMS.filter((mechanism) => !mechanisms.includes(mechanism));
    return [name, { ...settings, disabled: [...settings.disabled, ...others] }];
  });
}

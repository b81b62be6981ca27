export const MODES = ['on', 'lossless', 'observe', 'off'] as const;
export type Mode = (typeof MODES)[number];

/** Mechanisms that leave no information out: all that `lossless` mode runs. */
export const FOLDS = [
  'terminal-codes',
  'redraws',
  'padding',
  'prefixes',
  'repeated-lines',
  'json-whitespace',
  'toon',
  'line-numbers',
] as const;
export const SELECTIONS = [
  'routine',
  'ranking',
  'grouping',
  'stack-frames',
  'timestamps',
  'long-lines',
  'row-sampling',
  'json-sampling',
  'diff-headers',
  'diff-context',
  'generated-files',
  'receipts',
  'boilerplate',
] as const;
/** Mechanisms that refer to what the agent was shown earlier. */
export const STATEFUL = ['range-cache', 'delta', 'repeats'] as const;
export const MECHANISMS = [...FOLDS, ...SELECTIONS, ...STATEFUL] as const;
export type Mechanism = (typeof MECHANISMS)[number];

export const isMode = (value: unknown): value is Mode => MODES.includes(value as Mode);
